package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user when one of the run's sessions waits for a lock in a database server, which otherwise looks like a hang. A thread
 * asks the server now and then, by a session that lasts only for the question.
 */
final class LockWaitMonitor implements AutoCloseable {
    private static final long FIRST_PAUSE_MILLIS = 2000;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final Duration TO_END = Duration.ofSeconds(1);

    private final Database database;
    private final Set<Long> sessionIds = ConcurrentHashMap.newKeySet();
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable Thread thread;

    LockWaitMonitor(Database database) {
        this.database = database;
    }

    /** Adds the session that the server knows by a number, if it has one. */
    synchronized void watch(@Nullable Long sessionId) {
        if (sessionId != null && !Thread.currentThread().equals(thread)) {
            sessionIds.add(sessionId);
            if (thread == null) {
                thread = Thread.ofPlatform().name("keyhit-lock-waits").daemon().start(this::run);
            }
        }
    }

    private void run() {
        try {
            for (long pause = FIRST_PAUSE_MILLIS;
                    !closed.await(pause, TimeUnit.MILLISECONDS);
                    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                if (anyWaits()) {
                    database.tellOfLockWait();
                    return;
                }
            }
        } catch (InterruptedException | SQLException | KeyhitException e) {
            // The server is gone or does not tell this user, and the run does not depend on the answer.
        }
    }

    private boolean anyWaits() throws SQLException {
        String ids = sessionIds.stream().map(String::valueOf).collect(Collectors.joining(", "));
        try (Session session = database.connect(false)) {
            for (String query : database.dialect().lockWaitQueries(ids)) {
                if (session.firstValue(Sql.of(query)) != null) {
                    return true;
                }
            }
            return false;
        }
    }

    @Override
    public void close() {
        closed.countDown();
        Thread started;
        synchronized (this) {
            started = thread;
        }
        try {
            if (started != null) {
                started.join(TO_END);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
