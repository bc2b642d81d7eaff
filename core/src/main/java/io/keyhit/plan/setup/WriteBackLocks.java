package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.Digest;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.Job;
import io.keyhit.job.Location;
import io.keyhit.job.LookupSpec;
import io.keyhit.storage.ProcessLock;
import io.keyhit.table.jdbc.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two runs from writing back to one reference at once. A lock is taken before anything is read, so that the second
 * run starts from what the first has committed.
 */
public final class WriteBackLocks implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(10);

    private final List<AutoCloseable> held = new CopyOnWriteArrayList<>();

    /** Tries for a lock, and gives null if it is still another's after the wait. */
    private interface Taker {
        @Nullable
        AutoCloseable take() throws IOException;
    }

    /** One lock, with a name that is the same however a job spells the reference. */
    private record Wanted(String name, LookupSpec lookup, Taker taker) {}

    public void take(Job job, Tables tables) {
        Map<String, LookupSpec> written = new HashMap<>();
        // In one order, so that two jobs cannot each hold what the other waits for.
        Map<String, Wanted> locks = new TreeMap<>();
        for (LookupSpec lookup :
                job.lookups().stream().filter(LookupSpec::writesBack).toList()) {
            Wanted wanted = lookup.reference().location() instanceof Location.Relation relation
                    ? ofTable(lookup, relation, tables)
                    : ofFile(lookup, tables.files().path((Location.File)
                            lookup.reference().location()));
            locks.putIfAbsent(wanted.name(), wanted);
            LookupSpec other = written.put(
                    lookup.reference().isInDatabase() ? Names.key(tables.identity(lookup.reference())) : wanted.name(),
                    lookup);
            if (other != null) {
                throw lookup.name()
                        .place()
                        .mistake("the lookups " + other.name() + " and " + lookup.name()
                                + " both write back to one reference. Use one of them in two steps.");
            }
        }
        locks.values().forEach(this::take);
    }

    private void take(Wanted wanted) {
        try {
            AutoCloseable lock = wanted.taker().take();
            if (lock == null) {
                throw KeyhitException.machine("another run is writing back to the reference of lookup "
                        + wanted.lookup().name()
                        + ", and two cannot at once. Run this job again when that one has ended.");
            }
            held.add(lock);
        } catch (IOException e) {
            throw KeyhitException.machine(
                    "cannot lock the reference of lookup " + wanted.lookup().name(), e);
        }
    }

    /** Tables of one name share a lock whatever their schemas, since a job need not name the schema. */
    private static Wanted ofTable(LookupSpec lookup, Location.Relation relation, Tables tables) {
        Database database = tables.database(relation.connection());
        String table = Names.key(tables.parameters().expand(requireNonNull(relation.table())))
                .replaceAll(".*\\.|[^\\p{L}\\p{N}_]", "");
        String name = database.identity().storage() + "\n" + table;
        return database.dialect().lockStatement() != null
                ? new Wanted(name, lookup, () -> database.lock(table, WAIT))
                : inFile(lookup, database.dialect().file(database.endpoint()), table, name);
    }

    private static Wanted ofFile(LookupSpec lookup, Path file) {
        return inFile(lookup, file, "", file.toString());
    }

    /** The lock of a part of a file lies beside the file. Without a file it goes by the name, in a folder that no option moves. */
    private static Wanted inFile(LookupSpec lookup, @Nullable Path file, String part, String name) {
        try {
            Path real = file != null && Files.isRegularFile(file) ? file.toRealPath() : null;
            Path lock = real == null
                    ? Path.of(
                            System.getProperty("java.io.tmpdir"),
                            "keyhit-" + Digest.of(name).substring(0, 16) + ".lock")
                    : real.resolveSibling(
                            "." + real.getFileName() + "." + Digest.of(part).substring(0, 8) + ".lock");
            return new Wanted(lock.toString(), lookup, () -> ProcessLock.take(lock, WAIT));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot lock the reference of lookup " + lookup.name(), e);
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
