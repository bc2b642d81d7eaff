package io.keyhit.plan;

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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two runs from writing back to one reference at once. A lock is taken before anything is read, so that the second
 * run starts from what the first has committed.
 */
final class WriteBackLocks implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(10);

    private final List<AutoCloseable> held = new CopyOnWriteArrayList<>();

    void take(Job job, Tables tables, Path temporaryFolder) {
        // In one order, so that two jobs cannot each hold what the other waits for.
        Map<String, LookupSpec> written = new TreeMap<>();
        for (LookupSpec lookup : job.lookups()) {
            LookupSpec other = lookup.writesBack() ? written.put(tables.identity(lookup.reference()), lookup) : null;
            if (other != null) {
                throw lookup.name()
                        .place()
                        .mistake("the lookups " + other.name() + " and " + lookup.name()
                                + " both write back to one reference. Use one of them in two steps.");
            }
        }
        written.forEach((identity, lookup) -> {
            try {
                AutoCloseable lock = lock(lookup.reference().location(), identity, tables, temporaryFolder);
                if (lock == null) {
                    throw KeyhitException.machine("another run is writing back to the reference of lookup "
                            + lookup.name() + ", and two cannot at once. Run this job again when that one has ended.");
                }
                held.add(lock);
            } catch (IOException e) {
                throw KeyhitException.machine("cannot lock the reference of lookup " + lookup.name(), e);
            }
        });
    }

    private static @Nullable AutoCloseable lock(Location location, String identity, Tables tables, Path temporaryFolder)
            throws IOException {
        Path file;
        if (location instanceof Location.Relation relation) {
            Database database = tables.database(relation.connection());
            if (database.dialect().lockStatement() != null) {
                return database.lock(
                        Names.key(tables.parameters().expand(requireNonNull(relation.table())))
                                .replaceAll(".*\\.|\\W", ""),
                        WAIT);
            }
            file = database.dialect().file(database.endpoint());
        } else {
            file = tables.files().path((Location.File) location);
        }
        // A reference that is not there is reported when it is opened.
        return file != null && Files.isRegularFile(file)
                ? ProcessLock.take(
                        file.toRealPath()
                                .resolveSibling("." + file.toRealPath().getFileName() + "."
                                        + Digest.of(identity).substring(0, 8) + ".lock"),
                        WAIT)
                : ProcessLock.take(
                        temporaryFolder.resolve("keyhit-" + Digest.of(identity).substring(0, 16) + ".lock"), WAIT);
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
