package io.keyhit.cli.random;

import io.keyhit.cli.random.Job.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out what a job must give, by taking each row through all the steps before reading the next. */
final class Model {
    /** The row that stops the run, the line on which it starts, and the lookup to blame, or null for a bad row. */
    record Failure(int row, long line, String lookup) {}

    private final Job job;
    private final List<String> sourceColumns;
    private final List<Row> passed = new ArrayList<>();
    private final List<List<String>> rejects = new ArrayList<>();
    private final Map<String, List<List<String>>> files = new LinkedHashMap<>();
    private int rowsRead;
    private int rowsWritten;
    private Failure failure;

    Model(Job job) {
        this.job = job;
        sourceColumns = List.copyOf(job.tables().sourceColumns().keySet());
        while (rowsRead < job.source().lines().size() && failure == null) {
            read(job.source().lines().get(rowsRead++));
        }
        writeTargets();
        writeRejects();
    }

    Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** Returns the header and rows of each file that a run without a failure writes. */
    Map<String, List<List<String>>> files() {
        return files;
    }

    Map<String, String> figures() {
        Map<String, String> figures = new LinkedHashMap<>();
        figures.put("rows_read", String.valueOf(rowsRead));
        figures.put("rows_written", String.valueOf(rowsWritten));
        figures.put("rows_rejected", String.valueOf(rejects.size()));
        for (Lookup lookup : job.lookups()) {
            Map.of("probes", lookup.probes, "hits", lookup.hits, "misses", lookup.misses, "unmet", lookup.unmet)
                    .forEach((name, count) -> figures.put("lookups." + lookup.name + "." + name, count.toString()));
        }
        return figures;
    }

    private void read(List<String> fields) {
        try {
            pass(parse(fields), 0);
        } catch (Diversion diversion) {
            divert(diversion, "source");
        }
    }

    private Row parse(List<String> fields) {
        if (fields.size() != sourceColumns.size()) {
            throw Diversion.badRow("wrong field count");
        }
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            values.put(sourceColumns.get(i), fields.get(i));
        }
        Row row = new Row(values);
        Expression.requireNumber(row, Tables.DECLARED_NUMBER);
        return row;
    }

    private void pass(Row row, int stepIndex) {
        if (failure != null) {
            return;
        }
        if (stepIndex == job.rowSteps().size()) {
            passed.add(row);
            return;
        }
        Step step = job.rowSteps().get(stepIndex);
        try {
            step.meaning().apply(List.of(row)).forEach(next -> pass(next, stepIndex + 1));
        } catch (Diversion diversion) {
            divert(diversion, step.kind());
        }
    }

    private void divert(Diversion diversion, String stepKind) {
        String action = diversion.action;
        if (action.equals(Diversion.BAD_ROW)) {
            action = job.rejectsBadRows() ? "reject" : "fail";
        }
        if (action.equals("fail")) {
            long linesAbove = Csv.write(sourceColumns, job.source().lines().subList(0, rowsRead - 1))
                    .lines()
                    .count();
            failure = new Failure(rowsRead, linesAbove + 1, diversion.lookup);
        } else if (action.equals("reject")) {
            List<String> line = fitted(job.source().lines().get(rowsRead - 1));
            line.add(String.valueOf(rowsRead));
            line.add(diversion.lookup != null ? diversion.lookup : stepKind);
            line.add(diversion.reason);
            rejects.add(line);
        }
    }

    /** Pads a short row, and gathers the surplus of a long one in its last column. */
    private List<String> fitted(List<String> fields) {
        int width = sourceColumns.size();
        List<String> padded = new ArrayList<>(fields);
        padded.replaceAll(field -> Objects.toString(field, ""));
        padded.addAll(Collections.nCopies(Math.max(0, width - fields.size()), ""));
        List<String> fitted = new ArrayList<>(padded.subList(0, width - 1));
        fitted.add(String.join(",", padded.subList(width - 1, padded.size())));
        return fitted;
    }

    private void writeTargets() {
        List<Row> rows = passed;
        for (Step step : job.tableSteps()) {
            rows = step.meaning().apply(rows);
        }
        for (Target target : job.targets()) {
            List<List<String>> lines = rows.stream()
                    .filter(row -> takes(target, row))
                    .map(row -> row.fields(job.columns()))
                    .toList();
            rowsWritten += lines.size();
            write(target.file(), job.columns(), lines);
        }
    }

    private boolean takes(Target target, Row row) {
        if (Target.OTHERWISE.equals(target.when())) {
            return job.targets().stream()
                    .noneMatch(other -> other.when() != null && other.when().isTrueFor(row));
        }
        return target.when() == null || target.when().isTrueFor(row);
    }

    private void writeRejects() {
        List<String> header = new ArrayList<>(sourceColumns);
        header.addAll(List.of("reject_row", "reject_step", "reject_reason"));
        write(Job.REJECTS_FILE, header, rejects);
    }

    private void write(String file, List<String> header, List<List<String>> lines) {
        files.put(file, Stream.concat(Stream.of(header), lines.stream()).toList());
    }
}
