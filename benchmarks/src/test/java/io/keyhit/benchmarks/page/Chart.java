package io.keyhit.benchmarks.page;

import java.util.List;
import java.util.Locale;

/** Draws ratios as bars, each with its floor and the ratio at the small size. */
final class Chart {
    private static final int LEFT = 150;
    private static final int TOP = 56;
    private static final int ROW_HEIGHT = 18;
    private static final int PIXELS_A_TIME = 100;
    private static final int LONGEST_BAR = 5;
    private static final int WIDTH = LEFT + LONGEST_BAR * PIXELS_A_TIME + 60;
    private static final String MET = "#2f6fad";
    private static final String SHORT = "#e0a458";

    record Bar(String workload, double ratio, double floor, double smallRatio) {}

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Bar> bars) {
        Chart chart = new Chart();
        int bottom = TOP + bars.size() * ROW_HEIGHT;
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
                WIDTH, bottom + 8);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.legend();
        for (int times = 0; times <= LONGEST_BAR; times++) {
            chart.add("<path d='M%d %dV%d' stroke='%s'/>", x(times), TOP - 4, bottom, times == 1 ? "#777" : "#ddd");
            chart.add("<text x='%d' y='%d' text-anchor='middle'>%d×</text>", x(times), TOP - 9, times);
        }
        for (int i = 0; i < bars.size(); i++) {
            chart.bar(bars.get(i), TOP + i * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void legend() {
        rectangle(LEFT, 16, 14, MET);
        label(LEFT + 20, 16, "At its floor");
        rectangle(LEFT + 110, 16, 14, SHORT);
        label(LEFT + 130, 16, "Below it");
        tick(LEFT + 215, 16);
        label(LEFT + 225, 16, "The floor");
        dot(LEFT + 310, 16);
        label(LEFT + 320, 16, "With a tenth of the rows");
    }

    private void bar(Bar bar, int middle) {
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, middle + 4, bar.workload());
        rectangle(LEFT, middle, x(bar.ratio()) - LEFT, bar.ratio() < bar.floor() ? SHORT : MET);
        if (bar.floor() <= LONGEST_BAR) {
            tick(x(bar.floor()), middle);
        }
        if (!Double.isNaN(bar.smallRatio())) {
            dot(x(bar.smallRatio()), middle);
        }
        String ratio = String.format(Locale.ROOT, bar.ratio() < 10 ? "%.2f" : "%.0f", bar.ratio());
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", WIDTH - 10, middle + 4, ratio);
    }

    private static int x(double ratio) {
        return LEFT + (int) Math.round(Math.min(ratio, LONGEST_BAR) * PIXELS_A_TIME);
    }

    private void rectangle(int left, int middle, int width, String colour) {
        add("<rect x='%d' y='%d' width='%d' height='12' fill='%s'/>", left, middle - 6, width, colour);
    }

    private void tick(int x, int middle) {
        add("<path d='M%d %dv16' stroke='black' stroke-width='2'/>", x, middle - 8);
    }

    private void dot(int x, int middle) {
        add("<circle cx='%d' cy='%d' r='3' fill='white' stroke='black'/>", x, middle);
    }

    private void label(int left, int middle, String text) {
        add("<text x='%d' y='%d'>%s</text>", left, middle + 4, text);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
