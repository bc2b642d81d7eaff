package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.Digest;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.job.Job;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.Location;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.TargetSpec;
import io.keyhit.job.Text;
import io.keyhit.storage.Pause;
import io.keyhit.storage.ProcessLock;
import io.keyhit.table.jdbc.AdvisoryLocks;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two runs from changing one table or file at once, where the change depends on what is there: a write-back, and a target that
 * deletes rows or looks for keys. The locks are taken before anything is read, so that the second run starts from what the first has
 * committed.
 */
public final class WriteLocks implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(10);
    private static final int RETRY_MILLIS = 50;

    private final List<AutoCloseable> held = new CopyOnWriteArrayList<>();
    private final Map<Database, Optional<AdvisoryLocks>> servers = new HashMap<>();

    /** Tries for a lock without waiting, and says whether it has it. */
    private interface Attempt {
        boolean succeeds() throws IOException;
    }

    /**
     * @param name is the same however a job spells the table or file
     * @param subject what it guards, for messages
     */
    private record Lock(String name, String subject, Attempt attempt) {}

    /** Call it just before the run publishes. A server, or a proxy before it, may have ended the session that holds a lock. */
    public void requireHeld() {
        servers.values().forEach(server -> server.ifPresent(AdvisoryLocks::requireHeld));
    }

    public void take(Job job, Tables tables, Messages messages) {
        // In one order, so that two jobs cannot each hold what the other waits for.
        Map<String, Lock> locks = new TreeMap<>();
        for (Lock lock : ofWriteBacks(job, tables)) {
            locks.putIfAbsent(lock.name(), lock);
        }
        for (TargetSpec target : job.targets()) {
            if (target.location() instanceof LoadSpec load
                    && (load.mode() == LoadSpec.Mode.REPLACE || load.mode().goesByKeys())) {
                Lock lock = ofTable(load.connection(), load.table(), tables);
                locks.putIfAbsent(lock.name(), lock);
            }
        }
        for (Lock lock : locks.values()) {
            await(lock, messages);
        }
    }

    private List<Lock> ofWriteBacks(Job job, Tables tables) {
        List<Lock> locks = new ArrayList<>();
        Map<String, LookupSpec> written = new HashMap<>();
        for (LookupSpec lookup : job.lookups()) {
            if (!lookup.writesBack()) {
                continue;
            }
            Lock lock = lookup.reference().location() instanceof Location.Relation relation
                    ? ofTable(relation.connection(), requireNonNull(relation.table()), tables)
                    : ofFile(
                            tables.files()
                                    .path((Location.File) lookup.reference().location()),
                            lookup);
            locks.add(lock);
            LookupSpec other = written.put(
                    lookup.reference().isInDatabase() ? Names.key(tables.identity(lookup.reference())) : lock.name(),
                    lookup);
            if (other != null) {
                throw lookup.name()
                        .place()
                        .mistake("the lookups " + other.name() + " and " + lookup.name()
                                + " both write back to one reference. Use one of them in two steps.");
            }
        }
        return locks;
    }

    private static void await(Lock lock, Messages messages) {
        try {
            for (long waited = 0; !lock.attempt().succeeds(); waited += RETRY_MILLIS) {
                if (waited == 0) {
                    messages.notice("waiting for another run, which has the lock on " + lock.subject());
                }
                if (waited >= WAIT.toMillis()) {
                    throw KeyhitException.machine("another run is writing to " + lock.subject()
                            + ", and two cannot at once. Run this job again when that one has ended.");
                }
                Pause.millis(RETRY_MILLIS);
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot lock " + lock.subject(), e);
        }
    }

    /** Where the schema is not known, tables of one name share a lock, since a job need not name the schema. */
    private Lock ofTable(Text connection, Text written, Tables tables) {
        Database database = tables.database(connection);
        String expanded = tables.parameters().expand(written);
        String subject = "table " + expanded + " on " + database.endpoint();
        String table = Names.key(expanded).replaceAll(".*\\.|[^\\p{L}\\p{N}_]", "");
        Lock inFile = inFile(
                database.dialect().file(database.endpoint()),
                table,
                database.identity().storage() + "\n" + table,
                subject);
        AdvisoryLocks server = server(database);
        if (server == null) {
            return inFile;
        }
        String name = "keyhit " + Names.key(server.schemaOf(TableName.of(expanded, database))) + "." + table;
        return new Lock(database.identity().storage() + "\n" + name, subject, () -> {
            try {
                return server.tryLock(name);
            } catch (KeyhitException e) {
                if (e.owner() != KeyhitException.Owner.JOB) {
                    throw e;
                }
                // Some servers speak the protocol of PostgreSQL or MySQL and lack its locks.
                boolean taken = inFile.attempt().succeeds();
                if (taken) {
                    database.messages()
                            .warning("the server gives no lock on " + subject
                                    + ", so only runs on this machine are kept out: " + e.getMessage());
                }
                return taken;
            }
        });
    }

    private @Nullable AdvisoryLocks server(Database database) {
        return servers.computeIfAbsent(database, _ -> {
                    Optional<AdvisoryLocks> opened = Optional.ofNullable(AdvisoryLocks.open(database));
                    opened.ifPresent(held::add);
                    return opened;
                })
                .orElse(null);
    }

    private Lock ofFile(Path file, LookupSpec lookup) {
        return inFile(file, "", file.toString(), "the reference of lookup " + lookup.name());
    }

    /** The lock of a part of a file lies beside the file. Without a file it goes by the name, in a folder that no option moves. */
    private Lock inFile(@Nullable Path file, String part, String name, String subject) {
        try {
            Path real = file != null && Files.isRegularFile(file) ? file.toRealPath() : null;
            Path path = real == null
                    ? Path.of(
                            System.getProperty("java.io.tmpdir"),
                            "keyhit-" + Digest.of(name).substring(0, 16) + ".lock")
                    : real.resolveSibling(
                            "." + real.getFileName() + "." + Digest.of(part).substring(0, 8) + ".lock");
            return new Lock(path.toString(), subject, () -> {
                ProcessLock lock = ProcessLock.take(path, Duration.ZERO);
                return lock != null && held.add(lock);
            });
        } catch (IOException e) {
            throw KeyhitException.machine("cannot lock " + subject, e);
        }
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        for (AutoCloseable lock : held) {
            try {
                lock.close();
            } catch (Exception e) {
                // It ends with the process in any case.
            }
        }
    }
}
