package io.keyhit.spark.rows;

import io.keyhit.error.KeyhitException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.util.TaskCompletionListener;

/** What a Spark task has to see to, and how its failures come back. */
public final class Tasks {
    private Tasks() {}

    /** Has something run when this thread's task ends, well or not. The last to be added is the first to run. */
    public static void atEnd(Runnable cleaning) {
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> cleaning.run());
    }

    /** Runs Spark jobs. Where Keyhit has stopped one of their tasks, that failure is thrown rather than Spark's wrapping of it. */
    public static <T> T await(Supplier<T> jobs) {
        try {
            return jobs.get();
        } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof KeyhitException known) {
                    throw known;
                }
            }
            if (e instanceof RuntimeException unchecked && !(e instanceof SparkThrowable)) {
                throw unchecked;
            }
            String cause =
                    ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
            if (cause.contains("PARQUET_TYPE_ILLEGAL")) {
                throw new KeyhitException(
                        KeyhitException.Owner.JOB,
                        "on Spark, a Parquet file cannot have a type that Spark lacks. Write it as CSV with keyhit run. "
                                + cause,
                        e);
            }
            // Parquet's library has no exception of its own for this.
            KeyhitException.Owner owner = cause.contains("is not a Parquet file")
                    ? KeyhitException.Owner.DATA
                    : e instanceof AnalysisException ? KeyhitException.Owner.JOB : KeyhitException.Owner.MACHINE;
            throw new KeyhitException(owner, "Spark failed: " + cause, e);
        }
    }
}
