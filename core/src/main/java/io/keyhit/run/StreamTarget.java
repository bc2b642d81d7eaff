package io.keyhit.run;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.storage.Output;
import io.keyhit.storage.StreamOutput;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rows to standard output, a pipe or a device, and counts those that have gone out. */
final class StreamTarget implements Operator, Output {
    private final Output stream;
    private final boolean writesEachChunk;
    private final @Nullable Runnable onClosed;
    private final Operator writer;
    private final Supplier<Chunk> chunks = Chunk::new;
    private final AtomicLong encoded = new AtomicLong();
    private final AtomicLong written = new AtomicLong();
    private volatile boolean closed;

    /** The rows of one thread's chunk, which go out at its end. */
    private final class Chunk {
        private long rows;

        void count(Batch batch) {
            rows += batch.rows().count();
            if (batch.endsChunk()) {
                encoded.addAndGet(rows);
                written.addAndGet(writesEachChunk && !closed ? rows : 0);
                rows = 0;
            }
        }
    }

    /**
     * Makes its writer with {@code writerTo}.
     *
     * @param writesEachChunk false for a format that is of no use before its end
     * @param onClosed called when the reader has gone, after which rows are discarded; null if that ends the run
     */
    StreamTarget(
            Output stream, boolean writesEachChunk, @Nullable Runnable onClosed, Function<Output, Operator> writerTo) {
        this.stream = stream;
        this.writesEachChunk = writesEachChunk;
        this.onClosed = onClosed;
        this.writer = writerTo.apply(this);
    }

    @Override
    public String name() {
        return stream.name();
    }

    @Override
    public void write(byte[] bytes, int length) {
        if (closed) {
            return;
        }
        try {
            stream.write(bytes, length);
        } catch (StreamOutput.ClosedPipe e) {
            if (onClosed == null) {
                throw e;
            }
            closed = true;
            onClosed.run();
        }
    }

    @Override
    public void push(Batch batch, Lane lane) {
        writer.push(batch, lane);
        lane.local(chunks).count(batch);
    }

    @Override
    public void finish() {
        writer.finish();
        if (!closed) {
            written.set(encoded.get());
        }
    }

    /** The rows of a write that has failed are not among them, though the reader may have got some. */
    long rowsWritten() {
        return written.get();
    }
}
