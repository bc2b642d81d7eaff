package io.keyhit.plan;

import io.keyhit.flow.Chunks;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.index.RowStore;
import io.keyhit.job.TableSpec;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.step.Pardons;
import io.keyhit.strategy.Cache;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lookup in a {@link DryRun}. */
public final class WatchedLookup {
    private final Reference reference;
    private final Context context;
    private final TypedTable table;
    private final List<Way> ways = new ArrayList<>();
    private final Pardons badRows = new Pardons(false);

    WatchedLookup(Reference reference, Context context) {
        this.reference = reference;
        this.context = context;
        TableSpec spec = reference.spec().reference();
        // The lookup's own query leaves out the rows that a database can tell are of no use.
        this.table = new TypedTable(
                spec.isInDatabase() ? context.tables().open(spec, false) : reference.table(), spec, context);
        reference.accesses().forEach(access -> ways.add(new Way(access, reference)));
        forgetBadRows();
    }

    public String name() {
        return reference.name();
    }

    public TypedTable table() {
        return table;
    }

    public List<Way> ways() {
        return ways;
    }

    /** The reference's rows that failed in its filter, its steps or the lookup's terms. */
    public Pardons badRows() {
        return badRows;
    }

    Reference reference() {
        return reference;
    }

    /** Takes the reference's rows to the sinks and, unless {@code columns} is null, its whole table to that. */
    public void scan(List<Sink> sinks, @Nullable Operator columns) {
        reference.scope().rules().tally().pardon(badRows);
        if (columns != null && !reference.spec().reference().isInDatabase()) {
            table.scan(columns, reference.feed().pipeline().apply(sinks));
        } else {
            scanAgain(sinks);
            if (columns != null) {
                table.scan(columns);
            }
        }
        forgetBadRows();
    }

    /** Takes the rows of the reference to the sinks once more. */
    public void scanAgain(List<Sink> sinks) {
        try (Chunks rows = reference.table().scan()) {
            context.workers().scan(rows, reference.feed().pipeline().apply(sinks));
        }
    }

    /** A reference may be read several times, and its bad rows count once. */
    private void forgetBadRows() {
        reference.scope().rules().tally().pardon(new Pardons(false));
    }

    /** Lets every row miss, for a lookup whose answers nothing depends on. */
    void serveNothing() {
        for (Site site : reference.sites()) {
            RowStore store = context.newStore(reference.stored().types(), "lookup " + name());
            site.serveBy(
                    Cache.of(new Indexer(site.access().terms(), reference.stored(), store, 0).finish(Workers.ALONE)));
        }
    }
}
