package io.keyhit.plan.setup;

import io.keyhit.flow.Operator;
import io.keyhit.storage.Output;
import io.keyhit.table.jdbc.load.Load;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.value.Schema;
import java.nio.file.Path;

/** Makes the operators that write a job's rows. */
public interface Writers {
    /** The operator that writes rows with these columns to a destination. */
    Operator open(Destination destination, Schema columns, boolean isRejects);

    /** The new content of a file, which takes its place with the targets. */
    Output replace(String name, Path path);

    /** A load of a table, which takes effect after those that were opened before it. */
    Load open(LoadPlan plan);

    /** A load that takes effect before those of all targets, whose rows may refer to its own. */
    Load writeBack(LoadPlan plan);

    /** Writers for a job that has no table to load and nothing to write back. */
    interface OfRows extends Writers {
        @Override
        default Output replace(String name, Path path) {
            throw new IllegalStateException("nothing can be written back");
        }

        @Override
        default Load open(LoadPlan plan) {
            throw new IllegalStateException("no table can be loaded");
        }

        @Override
        default Load writeBack(LoadPlan plan) {
            return open(plan);
        }
    }
}
