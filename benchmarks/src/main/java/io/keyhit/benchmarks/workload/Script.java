package io.keyhit.benchmarks.workload;

/**
 * A file that a workload may have: its task in one contender's language, or an untimed chore. A task writes its CSV
 * files into the folder {@code out}. In any script, {@code @schema@} stands for {@link Workspace#schema}.
 */
public enum Script {
    KEYHIT("job.yaml"),
    DUCKDB("duckdb.sql"),
    POLARS("polars.js"),
    /** The query that a JDBC program sends for each row. */
    JDBC("row-by-row.sql"),
    PSQL("psql.sql"),
    SPARK("spark.sql"),

    /** For DuckDB, before the first run. */
    PREPARE("prepare.sql"),
    /** For keyhit, before the first run: makes an input that DuckDB cannot write. */
    PREPARE_JOB("prepare.yaml"),
    /** For keyhit, before the first run: a PowerCenter mapping that is imported as the job. */
    MAPPING("export.xml"),
    /** For DuckDB: copies a file that a run wrote in another format into {@code out}, to be compared. */
    CONVERT("convert.sql"),
    /** For psql: creates and fills the tables. */
    TABLES("tables.sql"),
    /** For psql, before each run. */
    RESET("reset.sql"),
    /** For psql: copies what a run loaded into {@code out}, to be compared. */
    EXPORT("export.sql");

    /** The file that a task writes if it has {@link #CONVERT}. */
    public static final String WRITTEN = "written";

    private final String fileName;

    Script(String fileName) {
        this.fileName = fileName;
    }

    public String fileName() {
        return fileName;
    }
}
