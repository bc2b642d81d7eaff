package io.keyhit.plan.keep;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.Digest;
import io.keyhit.data.Names;
import io.keyhit.error.Wording;
import io.keyhit.flow.Workers;
import io.keyhit.job.PersistSpec;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.Tables;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Column;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says whether a persistent cache is due to be built again, by its lookup's {@code refresh}. */
final class Freshness {
    private final PersistSpec spec;
    private final @Nullable JdbcTable query;
    private Instant time = Instant.EPOCH;
    private String version = "";

    /** No reference may have been opened yet, so that what is noted here is no newer than the rows. */
    Freshness(PersistSpec spec, Tables tables) {
        this.spec = spec;
        this.query = spec.query() == null ? null : tables.query(requireNonNull(spec.connection()), spec.query());
        if (query != null) {
            query.schema().columns().forEach(Column::demand);
        }
        note();
    }

    /** Takes the time and the result of the query. */
    void note() {
        time = Instant.now();
        if (query != null) {
            version = RowDigest.of(query, Workers.ALONE);
        }
    }

    Instant time() {
        return time;
    }

    String version() {
        return version;
    }

    /** Stops a job that leaves {@code refresh} out where nothing would tell of a change. */
    void requireSign(Reference reference) {
        for (Reference read : withNeeds(reference)) {
            if (spec.followsFiles() && !(read.table() instanceof FileTable file && file.stamp() != null)) {
                throw spec.place()
                        .mistake(
                                "the cache " + spec.name() + " is built from "
                                        + read.table().name()
                                        + ", which gives no reliable sign of change. Say when to build it again with refresh: an age such as 12h, manual, or {query: SQL}.");
            }
        }
    }

    private static List<Reference> withNeeds(Reference reference) {
        List<Reference> all = new ArrayList<>(reference.allNeeds());
        all.add(reference);
        return all;
    }

    /** A digest of the state of all files that the cache is built from. In a manifest, that of a table's rows may follow it. */
    static String files(Reference reference) {
        // The stamps of other lookups follow their names, or two links that swap their files would give the same
        // digest.
        return Digest.of(withNeeds(reference).stream()
                .map(read -> read.table() instanceof FileTable file
                        ? (read.equals(reference) ? "" : Names.key(read.name())) + "\0" + file.stamp()
                        : "")
                .sorted()
                .collect(Collectors.joining("\n")));
    }

    /** Why a cache is due, or null if it is not. */
    @Nullable
    String staleness(CacheFile cache, Reference reference) {
        // Changes are written back to a file by the numbers of its rows.
        if ((spec.followsFiles() || reference.spec().writesBack())
                && !cache.manifest().files().startsWith(files(reference))) {
            return "its reference has changed";
        }
        if (query != null && !cache.manifest().version().equals(version)) {
            return "the result of its refresh query has changed";
        }
        return spec.age() != null && (cache.age().isNegative() || cache.age().compareTo(spec.age()) > 0)
                ? "it is " + Wording.duration(cache.age()) + " old"
                : null;
    }
}
