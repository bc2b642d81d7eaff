package io.keyhit.plan.setup;

import io.keyhit.table.jdbc.load.LoadPlan;

/** What has become of the rows that reached a run's targets. */
public interface Published {
    /** How many of the rows that have {@code reached} a file or a stream can no longer be taken back. */
    long rowsOf(Destination destination, long reached);

    boolean isCommitted(LoadPlan load);
}
