package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sessions that read one database. None of them sees the run's own writes. */
public final class Readers implements AutoCloseable {
    /** Which state of the database a query must see. */
    public enum State {
        /** Any one state. */
        ANY,
        /** The same as every other query that asks for this. */
        STEADY,
        /** That of the source, which may be read more than once. One session has it. */
        SOURCE,
        /** The latest. */
        LATEST
    }

    /** A session, to be given back by closing this. */
    public final class Lease implements AutoCloseable {
        private final Session session;
        private final State state;

        private Lease(Session session, State state) {
            this.session = session;
            this.state = state;
        }

        public Session session() {
            return session;
        }

        @Override
        public void close() {
            giveBack(this);
        }
    }

    private final Database database;
    private final int mostSteady;
    private final List<Session> all = new ArrayList<>();
    private final Map<State, Deque<Session>> idle = new EnumMap<>(State.class);
    private int steady;
    private boolean hasSource;
    /** The statement that gives a new session the steady state, if the database has one. */
    private @Nullable String sharing;

    private boolean closed;

    Readers(Database database, int mostSteady) {
        this.database = database;
        this.mostSteady = mostSteady;
    }

    /** A steady session or the source's may have to be waited for, so its holder must not ask for another like it. */
    public Lease lease(State state) {
        String joining;
        synchronized (this) {
            await(state);
            requireOpen();
            if (!idle(state).isEmpty()) {
                return new Lease(idle(state).pop(), state);
            }
            if (state == State.STEADY && steady == 0) {
                return new Lease(firstSteady(), state);
            }
            if (state == State.SOURCE) {
                hasSource = true;
                if (!idle(State.ANY).isEmpty()) {
                    return new Lease(idle(State.ANY).pop(), state);
                }
            }
            steady += state == State.STEADY ? 1 : 0;
            joining = state == State.STEADY ? sharing : null;
        }
        return new Lease(open(state, joining), state);
    }

    private Deque<Session> idle(State state) {
        return idle.computeIfAbsent(state, _ -> new ArrayDeque<>());
    }

    private Session firstSteady() {
        Session session = idle(State.ANY).isEmpty()
                ? open(State.STEADY, null)
                : idle(State.ANY).pop();
        try {
            sharing = mostSteady > 1 ? database.dialect().shareState(session.connection()) : null;
        } catch (SQLException e) {
            throw database.failure("the start of a transaction", e);
        }
        steady++;
        return session;
    }

    private Session open(State state, @Nullable String joining) {
        Session session = database.connect(false);
        try {
            if (state != State.LATEST) {
                database.dialect().holdState(session.connection());
            }
            if (joining != null) {
                SqlDialect.execute(session.connection(), joining);
            }
            synchronized (this) {
                requireOpen();
                all.add(session);
            }
            return session;
        } catch (SQLException e) {
            session.close();
            throw database.failure("the start of a transaction", e);
        } catch (RuntimeException | Error e) {
            session.close();
            throw e;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw KeyhitException.stopped();
        }
    }

    private boolean mayOpen(State state) {
        return state == State.STEADY
                ? steady < (sharing == null ? 1 : mostSteady)
                : state != State.SOURCE || !hasSource;
    }

    private void await(State state) {
        try {
            while (idle(state).isEmpty() && !mayOpen(state) && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            throw KeyhitException.interrupted();
        }
    }

    private synchronized void giveBack(Lease lease) {
        idle(lease.state).push(lease.session);
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        release();
    }

    /** Closes every session, which releases its locks. Those that are leased afterwards see a newer state. */
    public synchronized void release() {
        steady = 0;
        hasSource = false;
        for (Deque<Session> sessions : idle.values()) {
            all.removeAll(sessions);
            sessions.forEach(Session::close);
            sessions.clear();
        }
        all.forEach(Session::abort);
        all.clear();
        notifyAll();
    }
}
