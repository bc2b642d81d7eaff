package io.keyhit.spark.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.RememberedTable;
import io.keyhit.error.Messages;
import io.keyhit.flow.Chunks;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.rows.Parcels;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that an executor needs to run a part of a job. Tables come with the samples that the driver has asked about, so
 * every plan infers the same types.
 *
 * @param partitioned by their index, the references that have no cache
 */
public record Shipment(
        UUID id, PortableJob job, RememberedTable source, Map<Integer, RememberedTable> partitioned, CacheFiles caches)
        implements Serializable {
    /** A plan of one task, with figures of its own and this JVM's caches. */
    public static final class Opened implements AutoCloseable {
        private @Nullable OpenJob job;
        private final SharedCaches shared;

        private Opened(OpenJob job, SharedCaches shared) {
            this.job = job;
            this.shared = shared;
        }

        public OpenJob job() {
            return requireNonNull(job);
        }

        @Override
        public void close() {
            if (job != null) {
                job.close();
                job = null;
                shared.release();
            }
        }
    }

    /** Opens it with no rows in its partitioned references. */
    public Opened open() {
        return open(-1, Collections.emptyIterator());
    }

    /** Opens it with some parcels as the reference of the lookup of that index. */
    Opened open(int lookup, Iterator<byte[]> parcels) {
        SharedCaches shared = SharedCaches.take(this);
        OpenJob bound = null;
        try {
            bound = bind(shared.machine().ofOneTask(), lookup, parcels);
            bound.loadBeside(shared.lender());
            return new Opened(bound, shared);
        } catch (Throwable e) { // Spark throws checked exceptions that it does not declare.
            if (bound != null) {
                bound.close();
            }
            shared.release();
            throw e;
        }
    }

    OpenJob bind(Machine machine, int lookup, Iterator<byte[]> parcels) {
        return job.bind(
                source,
                index -> new Part(requireNonNull(partitioned.get(index)), index == lookup ? parcels : null),
                machine,
                Messages.NONE);
    }

    static Parcels parcelsOf(Table reference) {
        return new Parcels(0, reference.schema().types(), List.of());
    }

    /** The rows of a reference that have some keys, or none. */
    private record Part(Table whole, @Nullable Iterator<byte[]> parcels) implements Table {
        @Override
        public String name() {
            return whole.name();
        }

        @Override
        public Schema schema() {
            return whole.schema();
        }

        @Override
        public Chunks scan() {
            Parcels format = parcelsOf(whole);
            return lane -> {
                if (parcels == null || !parcels.hasNext()) {
                    return null;
                }
                byte[] parcel = parcels.next();
                return () -> format.unpack(parcel);
            };
        }

        @Override
        public boolean isRepeatable() {
            return parcels == null;
        }

        @Override
        public void close() {}
    }
}
