package io.keyhit.plan.setup;

import io.keyhit.flow.Operator;
import io.keyhit.storage.Output;
import io.keyhit.table.jdbc.load.Load;
import io.keyhit.table.jdbc.load.LoadPlan;
import java.nio.file.Path;
import java.util.List;

/** Makes the operators that write a job's rows. */
public interface Writers {
    /** The operator that writes rows with these column names to a destination. */
    Operator open(Destination destination, List<String> columns, boolean isRejects);

    /** The new content of a file, which takes its place with the targets. */
    Output replace(String name, Path path);

    /** A load of a table, which takes effect after those that were opened before it. */
    Load open(LoadPlan plan);

    /** A load that takes effect before those of all targets, whose rows may refer to its own. */
    Load writeBack(LoadPlan plan);
}
