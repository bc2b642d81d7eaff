package io.keyhit.benchmarks.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.benchmarks.workload.Workload;
import io.keyhit.benchmarks.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the page to the workloads, and its chart to its tables. {@code -Dkeyhit.updateDocs=true} draws the chart again. */
class PerformancePageTest {
    private static final Path PAGE = Path.of("../docs/performance.md");
    private static final Path CHART = Path.of("../docs/performance.svg");

    @Test
    void eachWorkloadHasARowWithItsFloor() throws IOException {
        List<Chart.Bar> bars = bars();
        for (Workload workload : Workloads.ALL) {
            if (workload.floor() > 0) {
                assertThat(bars)
                        .filteredOn(bar -> bar.workload().equals(workload.name()))
                        .as(workload.name())
                        .extracting(Chart.Bar::floor)
                        .containsExactly(workload.floor());
            }
        }
    }

    @Test
    void exactlyTheRatiosBelowTheirFloorsAreInItalics() throws IOException {
        assertThat(rows())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.get("Ratio").startsWith("*"))
                        .as(row.get("Workload"))
                        .isEqualTo(number(row.get("Ratio")) < number(row.get("Floor"))));
    }

    @Test
    void theChartShowsTheTables() throws IOException {
        String chart = Chart.of(bars());
        if (Boolean.getBoolean("keyhit.updateDocs")) {
            Files.writeString(CHART, chart);
        }
        assertThat(Files.readString(CHART)).isEqualTo(chart);
    }

    private static List<Chart.Bar> bars() throws IOException {
        return rows().stream()
                .map(row -> new Chart.Bar(
                        row.get("Workload"),
                        number(row.get("Ratio")),
                        number(row.get("Floor")),
                        number(row.get("Small"))))
                .toList();
    }

    /** The rows that have a floor, of the tables of workloads, by their headings. */
    private static List<Map<String, String>> rows() throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        List<String> headings = List.of();
        for (String line : Files.readAllLines(PAGE)) {
            List<String> cells =
                    Stream.of(line.split("\\|", -1)).map(String::strip).toList();
            if (cells.size() < 2 || cells.get(1).equals("Workload")) {
                headings = cells;
            } else if (headings.contains("Floor") && !line.startsWith("|--")) {
                Map<String, String> row = new HashMap<>();
                for (int i = 0; i < cells.size(); i++) {
                    row.put(headings.get(i), cells.get(i));
                }
                rows.add(row);
            }
        }
        rows.removeIf(row -> row.get("Floor").isEmpty());
        return rows;
    }

    private static double number(String cell) {
        return cell.isEmpty() ? Double.NaN : Double.parseDouble(cell.replace("*", ""));
    }
}
