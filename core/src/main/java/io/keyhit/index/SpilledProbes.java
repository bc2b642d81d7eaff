package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.storage.SpillFile;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Probes on the disk, in parts by their keys. A probe is its key and then each of its bounds, as a {@linkplain Lengths
 * length} and the encoded bytes.
 */
public final class SpilledProbes {
    private final Partitions partitions;
    private final SpillFile file;
    private final IndexShape shape;

    /** The file has a series for each part. */
    public SpilledProbes(Partitions partitions, SpillFile file, IndexShape shape) {
        this.partitions = partitions;
        this.file = file;
        this.shape = shape;
    }

    /** Any thread may call this, at any time. */
    public Partitions.Runs encode(Probe probe, Selection rows) {
        Keys[] fields = new Keys[1 + shape.bounds().size()];
        Arrays.setAll(
                fields,
                field -> field == 0
                        ? probe.keys(rows)
                        : probe.bounds(field - 1, shape.bounds().get(field - 1), rows));
        return new Partitions.Runs(partitions.spread(fields[0]), 10 * rows.count() * fields.length, (index, out) -> {
            for (Keys field : fields) {
                field.appendSized(index, out);
            }
        });
    }

    public boolean isEmpty(int part) {
        return file.finish(part).isEmpty();
    }

    /** Hands over a part's probes, in order, a block at a time. */
    public void read(int part, BiConsumer<Probe, Selection> taker) {
        byte[] buffer = {};
        for (SpillFile.Block block : file.finish(part)) {
            buffer = file.read(block, buffer);
            Keys[] fields = Keys.ofSized(
                    buffer, block.length(), block.records(), 1 + shape.bounds().size());
            taker.accept(
                    new Probe() {
                        @Override
                        public boolean hasKeys() {
                            return true;
                        }

                        @Override
                        public Keys keys(Selection rows) {
                            return fields[0].select(rows);
                        }

                        @Override
                        public Keys bounds(int bound, IndexShape.Inequality inequality, Selection rows) {
                            return fields[1 + bound].select(rows);
                        }
                    },
                    Selection.all(block.records()));
        }
    }
}
