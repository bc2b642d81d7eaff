package io.keyhit.table.jdbc.load;

import io.keyhit.error.KeyhitException;
import io.keyhit.storage.Commit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The loads of one run, in a transaction for each database. Closing rolls back those that were not committed. */
public final class Transactions implements AutoCloseable {
    private final Path temporaryFolder;
    private final List<Transaction> transactions = new ArrayList<>();
    private boolean holdsBack;
    private boolean closed;

    public Transactions(Path temporaryFolder) {
        this.temporaryFolder = temporaryFolder;
    }

    /** A load that takes effect after those that were added before it. Not while rows are being pushed to others. */
    public synchronized Load add(LoadPlan plan) {
        return transactionFor(plan).add(plan);
    }

    /** Keeps all rows from their databases until {@link #prepare}. Call it before any load is added. */
    public synchronized void holdBack() {
        holdsBack = true;
    }

    /** A load that takes effect before all that were added by {@link #add}, which must have been {@linkplain #holdBack held back}. */
    public synchronized Load addAhead(LoadPlan plan) {
        return transactionFor(plan).addAhead(plan);
    }

    private Transaction transactionFor(LoadPlan plan) {
        if (closed) {
            throw KeyhitException.stopped();
        }
        return existing(plan).orElseGet(() -> {
            transactions.add(new Transaction(plan.table().database(), temporaryFolder, holdsBack));
            return transactions.getLast();
        });
    }

    private Optional<Transaction> existing(LoadPlan plan) {
        return transactions.stream()
                .filter(transaction ->
                        transaction.database().hasViewOf(plan.table().database()))
                .findFirst();
    }

    /** The one among those that {@link #prepare} returns that holds a load which has been added. */
    public synchronized Commit commitOf(LoadPlan plan) {
        return existing(plan).orElseThrow();
    }

    public boolean isEmpty() {
        return transactions.isEmpty();
    }

    /** Completes every load, so that only the commits are left. The run must have stopped reading. */
    public List<Commit> prepare() {
        for (Transaction transaction : transactions) {
            transaction.prepare();
        }
        return List.copyOf(transactions);
    }

    /** May be called from any thread, and more than once. */
    @Override
    public synchronized void close() {
        closed = true;
        for (Transaction transaction : transactions) {
            transaction.close();
        }
    }
}
