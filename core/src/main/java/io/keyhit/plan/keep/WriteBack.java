package io.keyhit.plan.keep;

import io.keyhit.dynamic.Changes;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.DynamicPlan;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.Writers;
import io.keyhit.table.file.FileTable;

/** Applies a dynamic cache's changes to its reference, together with the run's targets. */
public interface WriteBack {
    /** Hands over the changes, of which there are some. */
    void write(Changes changes, Writers writers);

    /** Called when only the commits are left, as the last chance to stop them. */
    default void beforeCommit() {}

    /** Called once they are published, so that the reference can be read as it is now. */
    default void published() {}

    /** All uses of the lookup must have been bound. */
    static WriteBack of(Reference reference, DynamicPlan dynamic, Context context) {
        return reference.table() instanceof FileTable file
                ? new FileWriteBack(reference, file, dynamic, context)
                : new TableWriteBack(reference, dynamic, context);
    }
}
