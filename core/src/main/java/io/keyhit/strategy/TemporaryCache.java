package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Workers;
import io.keyhit.index.Index;
import io.keyhit.index.IndexFile;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.step.Room;
import io.keyhit.storage.BlockFormat;
import io.keyhit.storage.BlockReader;
import io.keyhit.storage.BlockWriter;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.TemporaryFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Indexes rows within an allowance: in memory if they fit, and else in a temporary file that is read on demand. */
public final class TemporaryCache implements Sink, AutoCloseable {
    private static final BlockFormat FORMAT = new BlockFormat("KEYHITMP", 1);
    private static final String NAME = "a temporary cache file";

    private final Feed feed;
    private final List<ReferenceTerms> ways;
    private final long allowance;
    private final Scratch scratch;
    private final Segments segments;
    private @Nullable TemporaryFile file;
    private @Nullable BlockWriter blocks;
    private @Nullable IndexFileWriter indexes;

    /** The columns that order the matches must be among the stored ones. The estimate is -1 if there is none. */
    public TemporaryCache(
            Feed feed, List<ReferenceTerms> ways, long estimatedRows, long allowance, int threads, Scratch scratch) {
        this.feed = feed;
        this.ways = ways;
        this.allowance = allowance;
        this.scratch = scratch;
        this.segments = new Segments(feed, ways, estimatedRows, allowance, threads, this::open);
    }

    /** Reads a whole reference, and returns a cache for each way that it is compared. */
    public static List<Cache> load(Feed feed, List<ReferenceTerms> ways, Room room, Workers workers) {
        TemporaryCache cache = new TemporaryCache(
                feed, ways, feed.table().estimatedRows(), room.allowance(), workers.threads(), room.scratch());
        feed.readAll(List.of(cache), workers);
        return cache.finish(workers);
    }

    private IndexFileWriter open() {
        file = scratch.newFile();
        blocks = new BlockWriter(NAME, file.channel(), FORMAT);
        indexes = new IndexFileWriter(blocks);
        return indexes;
    }

    @Override
    public void add(Batch batch, Lane lane) {
        segments.add(batch, lane);
    }

    List<Cache> finish(Workers workers) {
        List<Index> whole = segments.finish(false, workers);
        if (whole != null) {
            return whole.stream().map(Cache::of).toList();
        }
        try {
            ByteArrayOutputStream directory = new ByteArrayOutputStream();
            requireNonNull(indexes).describe(new DataOutputStream(directory));
            requireNonNull(blocks).finish(new byte[0]);
            IndexFile written = new IndexFile(
                    new BlockReader(NAME, requireNonNull(file).channel(), FORMAT),
                    new DataInputStream(new ByteArrayInputStream(directory.toByteArray())),
                    ways.size());
            RowStore store = written.onDemand(feed.stored().types(), allowance);
            return IntStream.range(0, ways.size())
                    .mapToObj(way -> Cache.of(written, way, ways.get(way), feed.stored(), store)
                            .as(Strategy.PARTITIONED))
                    .toList();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + NAME, e);
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
