package io.keyhit.spark.run;

import io.keyhit.data.Names;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.job.Code;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Strategy;
import io.keyhit.job.TargetSpec;
import io.keyhit.job.Text;
import java.util.Set;

/** Stops a job that would not give the same rows on Spark, or asks for what cannot be done there. */
final class Refusals {
    private static final String NO_ORDER = " depends on the order of rows, and on Spark they have none. ";

    private Refusals() {}

    static void check(Job job) {
        job.lookups().forEach(Refusals::check);
        job.lookups().stream()
                .flatMap(lookup -> lookup.reference().steps().stream())
                .filter(StepSpec.Union.class::isInstance)
                .forEach(Refusals::check);
        job.source().steps().forEach(Refusals::check);
        job.steps().forEach(Refusals::check);
        for (TargetSpec target : job.targets()) {
            for (StepSpec step : target.steps()) {
                check(step);
                if (step instanceof StepSpec.Aggregate aggregate) {
                    Text first = aggregate.by().isEmpty()
                            ? aggregate.values().get(0).name()
                            : aggregate.by().get(0);
                    throw first.place()
                            .mistake("on Spark, rows are regrouped for all targets at once, so an aggregate cannot be"
                                    + " among one target's steps. Move it to the job's steps, in a job of its own.");
                }
            }
        }
    }

    private static void check(LookupSpec lookup) {
        if (lookup.dynamic() != null) {
            throw lookup.dynamic().place().mistake("a dynamic lookup" + NO_ORDER + "Use keyhit run.");
        }
        if (lookup.persist() != null) {
            throw lookup.persist()
                    .place()
                    .mistake(
                            "on Spark, a cache lasts as long as its run, since the driver's disk may not. Remove persist.");
        }
        LookupSpec.Wish wish = lookup.strategy();
        if (wish != null && wish.strategy() != Strategy.AUTO && wish.strategy() != Strategy.CACHED) {
            throw wish.place()
                    .mistake(
                            "the strategy " + wish.strategy()
                                    + " is for one machine. On Spark each lookup is cached, and partitioning says how: entire or hash.");
        }
    }

    private static void check(StepSpec step) {
        if (step instanceof StepSpec.Sequence sequence) {
            throw sequence.column().place().mistake("a sequence" + NO_ORDER + "Use keyhit run.");
        }
        if (step instanceof StepSpec.Sort sort) {
            throw sort.columns()
                    .get(0)
                    .place()
                    .mistake("the result of a sort" + NO_ORDER + "Remove it, and sort where the rows are read.");
        }
        if (step instanceof StepSpec.Union union) {
            throw union.place()
                    .mistake(
                            "on Spark, a job has no union. Unite the tables as DataFrames, or list their files in file.");
        }
        step.expressions().forEach(code -> check(Parser.parse(code), code));
    }

    private static void check(Expr expr, Code code) {
        if (expr instanceof Expr.Call call
                && Set.of("first", "last", "previous").contains(Names.key(call.function()))) {
            throw code.mistake(
                    call.at(), call.function() + NO_ORDER + "Use keyhit run, or MIN or MAX in an aggregate.");
        }
        expr.operands().forEach(operand -> check(operand, code));
    }
}
