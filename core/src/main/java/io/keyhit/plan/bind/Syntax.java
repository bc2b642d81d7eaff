package io.keyhit.plan.bind;

import io.keyhit.expression.Parser;
import io.keyhit.job.Code;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.TargetSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a job's expressions before any table is opened, so that a slip is shown at once, even if the input is a slow
 * pipe.
 */
public final class Syntax {
    private Syntax() {}

    /** The terms of a match are not among them: a term may be a column's name, spaces and all. */
    public static void check(Job job) {
        for (TableSpec table : job.tables()) {
            check(table);
        }
        for (LookupSpec lookup : job.lookups()) {
            check(lookup.condition());
        }
        checkSteps(job.steps());
        for (TargetSpec target : job.targets()) {
            check(target.when());
            checkSteps(target.steps());
        }
    }

    private static void check(TableSpec table) {
        check(table.filter());
        checkSteps(table.steps());
    }

    private static void checkSteps(List<StepSpec> steps) {
        for (StepSpec step : steps) {
            for (Code code : step.expressions()) {
                check(code);
            }
        }
    }

    private static void check(@Nullable Code code) {
        if (code != null) {
            Parser.parse(code);
        }
    }
}
