package io.keyhit.index;

import io.keyhit.data.TextBuilder;
import io.keyhit.storage.SpillFile;
import java.util.concurrent.ThreadLocalRandom;

/** Spreads keys over some parts by a hash of its own, and sorts a batch's records by their part. */
public final class Partitions {
    private final int count;
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** Appends the record of the key at an index. */
    interface RecordWriter {
        void write(int index, TextBuilder out);
    }

    /** One batch's keys, sorted by part and otherwise in their order. */
    record Spread(long[] hashes, int[] indexes, int[] starts) {}

    /** One batch's records, ready to be added to each part. */
    public static final class Runs {
        private final Spread spread;
        private final int[] ends;
        private final byte[] bytes;

        Runs(Spread spread, int expectedBytes, RecordWriter writer) {
            this.spread = spread;
            this.ends = new int[spread.starts().length - 1];
            TextBuilder out = new TextBuilder(0, expectedBytes);
            for (int part = 0; part < ends.length; part++) {
                for (int i = spread.starts()[part]; i < spread.starts()[part + 1]; i++) {
                    writer.write(spread.indexes()[i], out);
                }
                ends[part] = out.position();
            }
            this.bytes = out.reserve(0);
        }

        /** Batches must do this one at a time, in their order. */
        public void appendTo(SpillFile file) {
            for (int part = 0, start = 0; part < ends.length; start = ends[part++]) {
                int records = spread.starts()[part + 1] - spread.starts()[part];
                if (records > 0) {
                    file.append(part, bytes, start, ends[part] - start, records);
                }
            }
        }
    }

    public Partitions(int count) {
        this.count = count;
    }

    public int count() {
        return count;
    }

    long[] hashes(Keys keys) {
        return keys.hashes(seed);
    }

    Spread spread(Keys keys) {
        long[] hashes = hashes(keys);
        int[] starts = new int[count + 1];
        for (long hash : hashes) {
            starts[part(hash)]++;
        }
        for (int part = 1; part <= count; part++) {
            starts[part] += starts[part - 1];
        }
        int[] indexes = new int[hashes.length];
        for (int i = hashes.length - 1; i >= 0; i--) {
            indexes[--starts[part(hashes[i])]] = i;
        }
        return new Spread(hashes, indexes, starts);
    }

    private int part(long hash) {
        return (int) (((hash >>> Integer.SIZE) * count) >>> Integer.SIZE);
    }
}
