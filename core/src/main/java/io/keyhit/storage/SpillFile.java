package io.keyhit.storage;

import io.keyhit.data.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Several series of records in one temporary file. Each series is a list of blocks that hold whole records. Different
 * series may be written at the same time.
 */
public final class SpillFile implements AutoCloseable {
    /** Some records of a series. */
    public record Block(long position, int length, int records) {}

    private static final class Series {
        final List<Block> blocks = new ArrayList<>();
        byte[] buffer = {};
        int length;
        int records;
    }

    private final TemporaryFile file;
    private final int blockBytes;
    private final Series[] series;

    /** Each series holds up to {@code blockBytes} in memory until it is flushed. */
    SpillFile(TemporaryFile file, int count, int blockBytes) {
        this.file = file;
        this.blockBytes = blockBytes;
        this.series = new Series[count];
        Arrays.setAll(series, _ -> new Series());
    }

    public int count() {
        return series.length;
    }

    /** Adds whole records to a series. */
    public void append(int index, byte[] bytes, int from, int length, int records) {
        Series to = series[index];
        if (to.length + length > blockBytes) {
            write(to);
        }
        if (length > blockBytes) {
            to.blocks.add(new Block(file.append(bytes, from, length), length, records));
            return;
        }
        if (to.buffer.length == 0) {
            to.buffer = new byte[blockBytes];
        }
        System.arraycopy(bytes, from, to.buffer, to.length, length);
        to.length += length;
        to.records += records;
    }

    private void write(Series full) {
        if (full.records > 0) {
            full.blocks.add(new Block(file.append(full.buffer, 0, full.length), full.length, full.records));
            full.length = 0;
            full.records = 0;
        }
    }

    /** Writes the rest of a series, and returns its blocks. */
    public List<Block> finish(int index) {
        write(series[index]);
        series[index].buffer = new byte[0];
        return series[index].blocks;
    }

    public void finishAll() {
        for (int index = 0; index < series.length; index++) {
            finish(index);
        }
    }

    /** Reads a block to the start of a buffer, or of a longer one, with {@link Words#SLACK} after it. */
    public byte[] read(Block block, byte[] buffer) {
        byte[] bytes = buffer.length >= block.length() + Words.SLACK
                ? buffer
                : new byte[Math.max(blockBytes, block.length()) + Words.SLACK];
        file.read(block.position(), bytes, block.length());
        return bytes;
    }

    @Override
    public void close() {
        file.close();
    }
}
