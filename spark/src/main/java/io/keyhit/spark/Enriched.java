package io.keyhit.spark;

import io.keyhit.Figures;
import io.keyhit.Internals;
import io.keyhit.spark.run.Deployment;
import io.keyhit.spark.run.Outlet;
import io.keyhit.table.file.RejectsFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * What a lookup makes of a DataFrame. Like any DataFrame, its two are computed by each action on them. Close it after the
 * last.
 */
public final class Enriched implements AutoCloseable {
    private final Deployment deployment;
    private final Internals.Heard log;
    private final Dataset<Row> rows;
    private final Dataset<Row> rejects;

    Enriched(Deployment deployment, Internals.Heard log, boolean canReject) {
        this.deployment = deployment;
        this.log = log;
        this.rows = deployment.frame(0);
        Dataset<Row> numbered = deployment.frame(Outlet.REJECTS);
        this.rejects = (canReject ? numbered : numbered.limit(0)).drop(RejectsFile.COLUMNS.get(0));
    }

    /** The incoming columns, then the returned ones. */
    public Dataset<Row> rows() {
        return rows;
    }

    /** The incoming columns, then {@code reject_step} and {@code reject_reason}. A DataFrame's rows have no numbers. */
    public Dataset<Row> rejects() {
        return rejects;
    }

    /** The figures of the partitions that have been computed to their end. Each counts once, however often that was. */
    public Figures figures() {
        List<String> warnings = new ArrayList<>(log.warnings());
        warnings.addAll(deployment.warnings());
        return Internals.figures(deployment.stats(), warnings);
    }

    /** Frees the caches. The DataFrames can then no longer be computed. */
    @Override
    public void close() {
        deployment.close();
    }
}
