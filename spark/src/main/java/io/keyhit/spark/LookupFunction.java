package io.keyhit.spark;

import io.keyhit.error.KeyhitException;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Partitioning;
import io.keyhit.job.Policies;
import io.keyhit.spark.function.LookupCall;
import io.keyhit.spark.function.Probe;
import io.keyhit.spark.rows.SparkColumn;
import io.keyhit.spark.run.Deployment;
import io.keyhit.spark.table.FrameTable;
import io.keyhit.value.Column;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** A lookup that is registered as an SQL function. */
public final class LookupFunction implements AutoCloseable {
    private final SparkSession spark;
    private final String name;
    private final Deployment deployment;

    LookupFunction(SparkSession spark, String name, Deployment deployment) {
        this.spark = spark;
        this.name = name;
        this.deployment = deployment;
        int arguments = deployment.source().schema().size();
        List<Column> columns = deployment.columns(0);
        if (columns.size() == arguments) {
            throw KeyhitException.job("the function " + name + " returns no column. Name one in return or in found.");
        }
        Probe probe = new Probe(
                name,
                deployment.ship(),
                ((FrameTable) deployment.source()).fields(argument -> true),
                SparkColumn.struct(columns.subList(arguments, columns.size())));
        spark.sessionState()
                .functionRegistry()
                .createOrReplaceTempFunction(name, new LookupCall.Registration(probe)::call, "java_udf");
    }

    /** Stops a lookup that could give a call no row, or several. */
    static void check(LookupSpec lookup) {
        Policies policies = lookup.policies();
        boolean keepsEachRow = policies.rejecting() == null
                && policies.onMiss() != Policies.Action.DROP
                && policies.onUnmet() != Policies.Action.DROP
                && policies.onMultiple() != Policies.OnMultiple.ALL;
        if (!keepsEachRow || lookup.partitioning() == Partitioning.HASH) {
            throw KeyhitException.job("the function " + lookup.name()
                    + " gives one value for each row where that row is, so it cannot have drop, reject, on_multiple: all or"
                    + " partitioning: hash. Apply the lookup to a DataFrame.");
        }
    }

    /** Drops the function and frees its cache. */
    @Override
    public void close() {
        spark.sql("DROP TEMPORARY FUNCTION IF EXISTS `" + name.replace("`", "``") + "`");
        deployment.close();
    }
}
