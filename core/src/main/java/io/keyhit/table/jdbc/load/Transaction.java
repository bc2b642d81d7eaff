package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.error.Wording;
import io.keyhit.storage.Commit;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a run writes to one database. It connects when there is something to send. */
final class Transaction implements Commit {
    private final Database database;
    private final LoadDialect dialect;
    private final Path temporaryFolder;
    private final boolean holdsBack;
    private final List<Load> loads = new ArrayList<>();
    private final List<NewTable> newTables = new ArrayList<>();
    private final List<Spool> spools = new ArrayList<>();
    private int ahead;
    private int created;
    private int completed;
    private @Nullable Statements statements;
    private @Nullable Path newFile;
    private boolean committed;
    private boolean closed;

    Transaction(Database database, Path temporaryFolder, boolean holdsBack) {
        this.holdsBack = holdsBack;
        this.database = database;
        this.dialect = LoadDialect.of(database);
        this.temporaryFolder = temporaryFolder;
    }

    Database database() {
        return database;
    }

    @Override
    public String name() {
        return database.endpoint() + " ("
                + Wording.list(loads.stream()
                        .map(load -> load.plan().table().written())
                        .distinct()
                        .toList()) + ")";
    }

    synchronized Load add(LoadPlan plan) {
        if (plan.table() instanceof NewTable table && !newTables.contains(table)) {
            newTables.add(table);
        }
        loads.add(new Load(plan, this));
        return loads.get(loads.size() - 1);
    }

    synchronized Load addAhead(LoadPlan plan) {
        loads.add(ahead, new Load(plan, this));
        return loads.get(ahead++);
    }

    /** Whether a load's rows can be sent while the run still reads. Creating a table might commit them. */
    boolean streams(Load load) {
        return !holdsBack
                && loads.get(0).equals(load)
                && !load.plan().mode().goesByKeys()
                && newTables.isEmpty()
                && dialect.has(LoadDialect.Trait.WRITES_BESIDE_READERS);
    }

    synchronized Spool newSpool(List<Type> types) {
        requireOpen();
        spools.add(new Spool(temporaryFolder, types));
        return spools.get(spools.size() - 1);
    }

    /** One thread calls this at a time. */
    Statements statements() {
        if (statements != null) {
            return statements;
        }
        Path file = Catalog.isAbsent(database) ? database.dialect().file(database.endpoint()) : null;
        Statements opened = new Statements(database.connect(true), dialect);
        synchronized (this) {
            statements = opened;
            newFile = file;
            if (closed) {
                close();
            }
        }
        try {
            opened.session().connection().setAutoCommit(false);
            dialect.begin(opened);
        } catch (SQLException e) {
            throw opened.failure("the start of a transaction", e, 0);
        }
        return opened;
    }

    void completeBefore(Load load) {
        complete(loads.indexOf(load));
    }

    private void complete(int end) {
        while (created < newTables.size()) {
            newTables.get(created++).create(statements());
        }
        while (completed < end) {
            loads.get(completed++).complete();
        }
    }

    /** Does all but commit. */
    void prepare() {
        complete(loads.size());
        if (statements != null) {
            dialect.checkDeferred(statements);
            try {
                dialect.flush(statements.session());
            } catch (SQLException e) {
                throw statements.failure("the flush before the commit", e, 0);
            }
        }
    }

    @Override
    public void commit() {
        if (statements == null) {
            return;
        }
        database.tell("COMMIT");
        try {
            statements.session().connection().commit();
        } catch (SQLException e) {
            throw isRefusal(e) ? database.failure("COMMIT", e) : inDoubt(database.describe("COMMIT", e));
        } catch (RuntimeException | Error e) {
            throw inDoubt(database.endpoint() + ": " + database.reason(e));
        }
        boolean changed = loads.stream().anyMatch(load -> !(load.plan().table() instanceof NewTable));
        for (NewTable table : newTables) {
            if (table.isProvisional()) {
                rename(table, changed);
            }
            changed = true;
        }
        try {
            dialect.flush(statements.session());
        } catch (SQLException e) {
            throw inDoubt(database.describe("the flush after the commit", e));
        } catch (RuntimeException | Error e) {
            throw inDoubt(database.endpoint() + ": " + database.reason(e));
        }
        synchronized (this) {
            committed = true;
        }
    }

    /** Whether the database itself has said no, rather than the driver that there is no answer. */
    private boolean isRefusal(SQLException failure) {
        // The state HY000 says nothing of what has become of the commit.
        return (database.blame(failure) != Owner.MACHINE && !"HY000".equals(failure.getSQLState()))
                || String.valueOf(failure.getSQLState()).matches("40(?!003)...")
                || database.product() == Product.SQLITE;
    }

    private KeyhitException inDoubt(String failure) {
        return partlyDone(
                failure + "\n  " + name()
                        + " may or may not be committed. Look at its tables before you run the job again.",
                null);
    }

    private void rename(NewTable table, boolean changed) {
        try {
            table.rename(statements());
        } catch (RuntimeException | Error e) {
            KeyhitException failure = Commit.explained(e);
            boolean unanswered = failure.owner() == Owner.MACHINE;
            throw changed || unanswered
                    ? partlyDone(failure.getMessage() + "\n  " + name() + " is committed", unanswered ? table : null)
                    : failure;
        }
    }

    /** Keeps the tables that have not got their names, and says where. Of one, that may be in doubt. */
    private synchronized KeyhitException partlyDone(String message, @Nullable NewTable perhapsRenamed) {
        committed = true;
        StringBuilder whole = new StringBuilder(message);
        for (NewTable table : newTables) {
            if (table.isProvisional()) {
                whole.append("\n  ").append(table).append(" is kept as ").append(table.sql());
                whole.append(table.equals(perhapsRenamed) ? ", unless it has its own name already" : "");
            }
        }
        return new KeyhitException(Owner.PARTLY_PUBLISHED, whole.toString(), null);
    }

    private void requireOpen() {
        if (closed) {
            throw KeyhitException.stopped();
        }
    }

    /** Undoes what was not committed. May be called from any thread, and more than once. */
    synchronized void close() {
        closed = true;
        spools.forEach(Spool::close);
        if (statements != null && committed) {
            statements.session().close();
        } else if (statements != null) {
            statements.abort();
            newTables.stream().filter(NewTable::isProvisional).forEach(table -> table.drop(database));
            removeNewFile();
        }
    }

    private void removeNewFile() {
        try {
            // Another process can have written to a file of SQLite meanwhile. The others lock theirs.
            if (newFile != null && (database.product() != Product.SQLITE || Files.size(newFile) == 0)) {
                Files.delete(newFile);
            }
        } catch (IOException e) {
            // An empty database stays.
        }
        newFile = null;
    }
}
