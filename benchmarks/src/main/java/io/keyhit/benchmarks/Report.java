package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.EmbeddedRace;
import io.keyhit.benchmarks.process.Timing;
import io.keyhit.benchmarks.workload.Script;
import io.keyhit.benchmarks.workload.Workload;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the figures and lays them out as Markdown tables. */
final class Report {
    private static final double THREADS_FLOOR = 1.7;
    private static final double EMBEDDED_FLOOR = 1.5;
    private static final double EMBEDDED_MEMORY_FLOOR = 2;
    private static final double GROWTH_LIMIT = 12;
    private static final String ABSENT = "-";

    private final MarkdownTable workloads = new MarkdownTable(
            "Workload",
            "Rows",
            "keyhit s",
            "DuckDB s",
            "Polars s",
            "JDBC s",
            "psql s",
            "Spark s",
            "Ratio",
            "Floor",
            "Goal",
            "keyhit peak MB",
            "DuckDB peak MB");
    private final MarkdownTable growth = new MarkdownTable("Workload", "keyhit large / small", "Limit");
    private final MarkdownTable threads =
            new MarkdownTable("Check", "Rows", "1 thread s", "2 threads s", "Ratio", "Floor");
    private final MarkdownTable choices = new MarkdownTable(
            "Reference",
            "Its rows",
            "Source rows",
            "auto chose",
            "auto s",
            "cached s",
            "sparse s",
            "blocked s",
            "partitioned s",
            "auto / best");

    private final MarkdownTable embedded = new MarkdownTable("Embedded", "Keys", "keyhit", "HashMap", "Ratio");

    void addEmbedded(int keys, EmbeddedRace.Figures own, EmbeddedRace.Figures map) {
        embedded.addRow(
                "load s",
                count(keys),
                seconds(own.loadSeconds()),
                seconds(map.loadSeconds()),
                ratio(map.loadSeconds() / own.loadSeconds()));
        embedded.addRow(
                "probe s",
                count(keys),
                seconds(own.probeSeconds()),
                seconds(map.probeSeconds()),
                ratioAgainstFloor(map.probeSeconds() / own.probeSeconds(), EMBEDDED_FLOOR));
        embedded.addRow(
                "heap MB",
                count(keys),
                count((long) own.megabytes()),
                count((long) map.megabytes()),
                ratioAgainstFloor(map.megabytes() / own.megabytes(), EMBEDDED_MEMORY_FLOOR));
    }

    void addResult(Result result) {
        Workload workload = result.workload();
        workloads.addRow(
                workload.name(),
                count(result.sourceRows()),
                seconds(result.keyhit()),
                seconds(result.peers().get(Script.DUCKDB)),
                seconds(result.peers().get(Script.POLARS)),
                seconds(result.peers().get(Script.JDBC)),
                seconds(result.peers().get(Script.PSQL)),
                seconds(result.peers().get(Script.SPARK)),
                ratioAgainstFloor(result.ratioToFasterPeer(), workload.floor()),
                ratio(workload.floor()),
                ratio(workload.goal()),
                megabytes(result.keyhit()),
                megabytes(result.peers().get(Script.DUCKDB)));
    }

    void addGrowth(Result small, Result large) {
        double factor = large.keyhit().seconds() / small.keyhit().seconds();
        growth.addRow(
                small.workload().name(),
                ratio(factor) + (factor > GROWTH_LIMIT ? " (over limit)" : ""),
                ratio(GROWTH_LIMIT));
    }

    void addThreads(int sourceRows, Timing one, Timing two) {
        threads.addRow(
                "threads",
                count(sourceRows),
                seconds(one),
                seconds(two),
                ratioAgainstFloor(one.seconds() / two.seconds(), THREADS_FLOOR),
                ratio(THREADS_FLOOR));
    }

    void addChoice(String reference, int referenceRows, int sourceRows, StrategyRace.Outcome outcome) {
        double best = Timing.leastSeconds(outcome.forced().values());
        choices.addRow(
                reference,
                count(referenceRows),
                count(sourceRows),
                outcome.choice(),
                seconds(outcome.auto()),
                forced(outcome, "cached"),
                forced(outcome, "sparse"),
                forced(outcome, "blocked"),
                forced(outcome, "partitioned"),
                outcome.forced().isEmpty() ? ABSENT : ratio(outcome.auto().seconds() / best));
    }

    String markdown() {
        return Stream.of(workloads, growth, embedded, threads, choices)
                .filter(MarkdownTable::hasRows)
                .map(MarkdownTable::markdown)
                .collect(Collectors.joining("\n"));
    }

    private static String forced(StrategyRace.Outcome outcome, String strategy) {
        return outcome.notes().getOrDefault(strategy, seconds(outcome.forced().get(strategy)));
    }

    private static String ratioAgainstFloor(double ratio, double floor) {
        return ratio(ratio) + (ratio < floor ? " (below floor)" : "");
    }

    private static String ratio(double ratio) {
        return String.format(Locale.ROOT, "%.2fx", ratio);
    }

    private static String seconds(@Nullable Timing timing) {
        return timing == null ? ABSENT : seconds(timing.seconds());
    }

    static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f", seconds);
    }

    private static String megabytes(@Nullable Timing timing) {
        OptionalLong kilobytes = timing == null ? OptionalLong.empty() : timing.peakKilobytes();
        return kilobytes.isPresent() ? count(kilobytes.getAsLong() / 1024) : ABSENT;
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
