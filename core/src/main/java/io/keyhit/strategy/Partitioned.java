package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Partitions;
import io.keyhit.index.Probe;
import io.keyhit.index.SpilledAnswers;
import io.keyhit.index.SpilledProbes;
import io.keyhit.index.SpilledRows;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.step.Room;
import io.keyhit.storage.SpillFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The strategy {@code partitioned}. The probes and the reference's rows go to the disk in parts, by their keys. Each part is
 * indexed and probed on its own, and its candidates go back to the disk, where the real pass finds them in order.
 */
public final class Partitioned implements Gatherer, Server {
    private static final int MOST_PARTS = 1024;
    private static final int UNKNOWN_SIZE_PARTS = 128;
    /** Smaller parts are probed faster, and more of them take longer to write. */
    private static final long BEST_PART_BYTES = 32 << 20;

    private static final int LEAST_BLOCK_BYTES = 4 << 10;
    private static final int MOST_BLOCK_BYTES = 128 << 10;
    /** One answer may be this share of the allowance, so that a batch of such answers is about all of it. */
    private static final int ANSWERS_A_BATCH = 4096;

    private static final int LONGEST_ANSWER = 1 << 20;

    private final Feed feed;
    private final ReferenceTerms terms;
    private final int wanted;
    private final Room room;
    private final long allowance;
    private final int blockBytes;
    private final Partitions partitions;
    private final SpillFile probeFile;
    private final SpilledProbes probes;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong largestPart = new AtomicLong();
    private Turns turns = new Turns();
    private @Nullable SpilledAnswers answers;
    private volatile int rowsABatch = Integer.MAX_VALUE;

    /**
     * Takes a reference with equality terms, of which all columns that those and the order of matches name are stored.
     *
     * @param wanted how many of a probe's candidates can matter
     * @param estimatedBytes what a cache of it would take, or -1
     */
    public Partitioned(Feed feed, ReferenceTerms terms, int wanted, long estimatedBytes, Room room) {
        this.feed = feed;
        this.terms = terms;
        this.wanted = wanted;
        this.room = room;
        this.allowance = room.allowance();
        long parts = estimatedBytes < 0
                ? UNKNOWN_SIZE_PARTS
                : 1 + estimatedBytes / Math.min(BEST_PART_BYTES, 1 + partAllowance() / 2);
        this.partitions = new Partitions((int) Math.min(
                Math.max(parts, room.workers().threads()), Math.min(MOST_PARTS, allowance / LEAST_BLOCK_BYTES)));
        this.blockBytes =
                (int) Math.max(LEAST_BLOCK_BYTES, Math.min(MOST_BLOCK_BYTES, allowance / 2 / partitions.count()));
        this.probeFile = newFile();
        this.probes = new SpilledProbes(partitions, probeFile, terms.shape());
    }

    private long partAllowance() {
        return allowance / room.workers().threads();
    }

    private SpillFile newFile() {
        return room.scratch().newSpill(partitions.count(), blockBytes);
    }

    @Override
    public void gather(Probes asked, Lane lane) {
        Partitions.Runs runs =
                probes.encode(Probe.of(asked.keys(), asked.bounds()), asked.matchable(terms.nullsEqual()));
        turns.await(lane);
        runs.appendTo(probeFile);
        turns.passAfter(asked.batch(), lane);
    }

    @Override
    public @Nullable Server prepare() {
        probeFile.finishAll();
        SpillFile answerFile = newFile();
        try (probeFile;
                SpillFile rowFile = newFile()) {
            SpilledRows spilled = spillReference(rowFile);
            SpilledAnswers found =
                    new SpilledAnswers(partitions, answerFile, feed.stored().types());
            AtomicInteger next = new AtomicInteger();
            room.workers().forEach(room.workers().threads(), thread -> {
                for (int part = next.getAndIncrement(); part < partitions.count(); part = next.getAndIncrement()) {
                    answer(part, spilled, found);
                    answerFile.finish(part);
                }
            });
            answers = found;
            return this;
        } catch (SpilledAnswers.TooLong e) {
            answerFile.close();
            return null;
        }
    }

    private SpilledRows spillReference(SpillFile file) {
        SpilledRows spilled = new SpilledRows(partitions, file, feed.stored().types());
        int[] stored = feed.stored().positions();
        Turns order = new Turns();
        Sink sink = (batch, lane) -> {
            Probes keyed = terms.checked(batch);
            Partitions.Runs runs = spilled.encode(keyed.keys(), batch.columns(stored), keyed.rows());
            rows.addAndGet(keyed.rows().count());
            order.await(lane);
            runs.appendTo(file);
            order.passAfter(batch, lane);
        };
        feed.readAll(List.of(sink), room.workers());
        file.finishAll();
        return spilled;
    }

    /** A part that one key, or a wrong estimate, has made too large is indexed in a file of its own. */
    private void answer(int part, SpilledRows spilled, SpilledAnswers found) {
        if (probes.isEmpty(part)) {
            return;
        }
        try (TemporaryCache index = new TemporaryCache(
                feed, List.of(terms.ofKeptRows()), spilled.rows(part), partAllowance(), 1, room.scratch())) {
            Workers.ALONE.scan(spilled.read(part, feed.stored()::asRead), Sink.asOperator(index));
            Cache cache = index.finish(Workers.ALONE).get(0);
            int mostBytes = (int)
                    (wanted <= 2
                            ? LONGEST_ANSWER
                            : Math.min(LONGEST_ANSWER, Math.max(LEAST_BLOCK_BYTES, allowance / ANSWERS_A_BATCH)));
            probes.read(part, (probe, asked) -> found.answer(part, cache.finder(), probe, asked, wanted, mostBytes));
            largestPart.accumulateAndGet(cache.bytes(), Math::max);
            synchronized (this) {
                rowsABatch = Math.min(rowsABatch, cache.rowsABatch());
            }
        }
    }

    @Override
    public void rewind() {
        turns = new Turns();
        requireNonNull(answers).rewind();
    }

    @Override
    public Finder serve(Probes asked) {
        Lane lane = requireNonNull(asked.lane());
        try {
            SpilledAnswers.Taking taking = requireNonNull(answers)
            .new Taking(Probe.of(asked.keys(), asked.bounds()), asked.matchable(terms.nullsEqual()));
            turns.await(lane);
            taking.take();
            turns.passAfter(asked.batch(), lane);
            return taking.finder();
        } catch (SpilledAnswers.OutOfStep e) {
            throw Gatherer.sourceChanged(feed.lookup());
        }
    }

    @Override
    public Strategy strategy() {
        return Strategy.PARTITIONED;
    }

    @Override
    public long rows() {
        return rows.get();
    }

    @Override
    public long bytes() {
        return largestPart.get();
    }

    @Override
    public int rowsABatch() {
        return rowsABatch;
    }
}
