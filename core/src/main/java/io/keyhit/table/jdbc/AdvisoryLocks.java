package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Locks by name in a database server, which only keep out others who ask for the same name. One session holds them until it is closed. */
public final class AdvisoryLocks implements AutoCloseable {
    /**
     * How a server takes such a lock. The queries have a marker for the name.
     *
     * @param take a query that tries once, and gives 1 if it has the lock
     * @param release null if the lock ends with the transaction
     * @param keep a statement that keeps the server from ending the session while it is idle
     */
    record Syntax(String take, @Nullable String release, String keep) {}

    private final Database database;
    private final Syntax syntax;
    private final Session session;
    private final Queue<String> held = new ConcurrentLinkedQueue<>();

    private AdvisoryLocks(Database database, Syntax syntax) {
        this.database = database;
        this.syntax = syntax;
        this.session = database.connect(false);
    }

    /** Null for a database that has no such locks. */
    public static @Nullable AdvisoryLocks open(Database database) {
        Syntax syntax = database.dialect().advisoryLocks();
        return syntax == null ? null : new AdvisoryLocks(database, syntax);
    }

    /** The schema that a table is in, whether or not the job names it. Empty if the database gives no sure way to tell. */
    public String schemaOf(TableName table) {
        Sql query = database.dialect().schemaQuery(table);
        return query == null ? "" : Objects.toString(ask(query), "");
    }

    /** Tries for a lock without waiting, and says whether it has it. */
    public boolean tryLock(String name) {
        boolean taken = "1".equals(ask(new Sql(syntax.take(), List.of(name))));
        if (taken) {
            held.add(name);
            requireHeld();
        }
        return taken;
    }

    /** Fails if the session has been lost, and its locks with it. On PostgreSQL, this statement also frees the last query's snapshot. */
    public void requireHeld() {
        try {
            if (!held.isEmpty()) {
                SqlDialect.execute(session.connection(), syntax.keep());
            }
        } catch (SQLException e) {
            throw KeyhitException.machine("the run has lost its lock on " + database.endpoint()
                    + ", so another may have written meanwhile: " + database.reason(e));
        }
    }

    private @Nullable String ask(Sql query) {
        try {
            session.connection().setAutoCommit(syntax.release() != null);
            return session.firstValue(query);
        } catch (SQLException e) {
            throw database.failure(query.text(), e);
        }
    }

    /** Releases each lock by name, since a session that goes back to a pool would keep it. */
    @Override
    public void close() {
        try (session) {
            for (String name = held.poll(); name != null; name = held.poll()) {
                if (syntax.release() != null) {
                    session.firstValue(new Sql(syntax.release(), List.of(name)));
                }
            }
        } catch (SQLException e) {
            // The session is gone, and its locks with it.
        }
    }
}
