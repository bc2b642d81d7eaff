package io.keyhit.spark.run;

import io.keyhit.data.Batch;
import io.keyhit.run.OpenJob;
import io.keyhit.value.Schema;
import java.io.Serializable;
import java.util.function.Consumer;

/** What one task makes of the rows that come out of its plan. */
public interface Outlet {
    /** The number of the rejects among the outputs. The targets are numbered from 0. */
    int REJECTS = -1;

    /** Makes a task's outlet, which hands its results to {@code out}. */
    interface Opener<T> extends Serializable {
        Outlet open(OpenJob job, Consumer<T> out);
    }

    /** What takes the rows of an output. */
    Consumer<Batch> receiver(int output, Schema columns);

    /** Called after the last rows. */
    default void finish() {}
}
