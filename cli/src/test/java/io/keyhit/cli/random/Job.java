package io.keyhit.cli.random;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A job with its data. Its lookups and sequences count as they go, so the model can run it only once.
 *
 * @param rowSteps the steps that take one row at a time
 * @param tableSteps the steps from the first sort or aggregate on, which never divert a row
 * @param columns the columns that reach the targets
 */
record Job(
        Tables tables,
        Source source,
        boolean rejectsBadRows,
        List<Lookup> lookups,
        List<Step> rowSteps,
        List<Step> tableSteps,
        List<String> columns,
        List<Target> targets) {
    static final String FILE = "job.yaml";
    static final String SOURCE_FILE = "in.csv";
    static final String REJECTS_FILE = "rejects.csv";

    /** Fills the job's database. */
    static final String SCRIPT_FILE = "db.sql";

    /** A source with the values of each row. In a file, some lines have too many or too few. */
    record Source(Table table, List<List<String>> lines) {}

    /** A target file, which takes every row if {@code when} is null. */
    record Target(String file, Expression when) {
        static final Expression OTHERWISE = new Expression("otherwise", row -> null);

        Map<String, String> definition() {
            Map<String, String> definition = new LinkedHashMap<>(Map.of("file", file));
            if (when != null) {
                definition.put("when", when.text());
            }
            return definition;
        }
    }

    /** Returns the text of the job file and of every table, by file name. */
    Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(FILE, Yaml.of(definition()));
        tables.script().ifPresent(script -> files.put(SCRIPT_FILE, script));
        if (source.table().isFile()) {
            files.put(SOURCE_FILE, Csv.write(tables.sourceColumns().keySet(), source.lines()));
        }
        for (Lookup lookup : lookups) {
            if (!lookup.table.isFile()) {
                continue;
            }
            var header = tables.referenceColumns().keySet();
            files.put(
                    (String) lookup.definition.get("file"),
                    Csv.write(
                            header,
                            lookup.table.rows().stream()
                                    .map(row -> row.fields(header))
                                    .toList()));
        }
        return files;
    }

    private Map<String, Object> definition() {
        Map<String, Object> job = new LinkedHashMap<>();
        if (tables.script().isPresent()) {
            job.put("connections", Map.of(Schema.CONNECTION, Map.of("url", "${DB}")));
        }
        job.put("source", source.table().keys());
        Map<String, Object> lookupsByName = new LinkedHashMap<>();
        lookups.forEach(lookup -> lookupsByName.put(lookup.name, lookup.definition));
        job.put("lookups", lookupsByName);
        job.put(
                "steps",
                Stream.concat(rowSteps.stream(), tableSteps.stream())
                        .map(Step::definition)
                        .toList());
        job.put("targets", targets.stream().map(Target::definition).toList());
        job.put("rejects", Map.of("file", REJECTS_FILE));
        if (rejectsBadRows) {
            job.put("on_bad_row", "reject");
        }
        return job;
    }
}
