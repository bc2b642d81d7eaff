package io.keyhit.flow;

import io.keyhit.error.KeyhitException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One pass over a table by several threads. Of the chunks that fail, the earliest is reported. */
final class Scan {
    private static final class Abandoned extends RuntimeException {}

    private final Chunks chunks;
    private final Operator operator;
    private final Object taking = new Object();
    private long taken;

    private volatile long failedChunk = Long.MAX_VALUE;
    private @Nullable Throwable failure;

    Scan(Chunks chunks, Operator operator) {
        this.chunks = chunks;
        this.operator = operator;
    }

    /** Works on chunks until none is left. Each thread calls this once. */
    void work() {
        Lane lane = new Lane(this);
        try {
            for (Chunks.Chunk chunk = take(lane); chunk != null; chunk = take(lane)) {
                operator.push(chunk.decode(), lane);
            }
        } catch (
                Throwable
                        e) { // A program's own rows or receiver may throw anything, and the other threads must hear of
            // it.
            fail(lane, e);
        }
    }

    private Chunks.@Nullable Chunk take(Lane lane) {
        synchronized (taking) {
            if (failedChunk != Long.MAX_VALUE) {
                return null;
            }
            lane.take(taken++);
            return chunks.next(lane);
        }
    }

    private synchronized void fail(Lane lane, Throwable cause) {
        if (lane.chunk() < failedChunk) {
            failedChunk = lane.chunk();
            failure = cause;
        }
        notifyAll();
    }

    /** Waits for the condition, or gives the chunk up if an earlier one has failed and so will never pass. */
    synchronized void await(Lane lane, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (failedChunk < lane.chunkOfScan()) {
                throw new Abandoned();
            }
            try {
                wait();
            } catch (InterruptedException e) {
                throw KeyhitException.interrupted();
            }
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    synchronized @Nullable Throwable failure() {
        return failure;
    }
}
