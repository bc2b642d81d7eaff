package io.keyhit.flow;

import org.jspecify.annotations.Nullable;
import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One thread's part in a scan: the chunk that it holds, and the buffers that it uses again for each. */
public final class Lane {
    private final Scan scan;
    private final IdentityHashMap<Supplier<?>, Object> locals = new IdentityHashMap<>();
    private final @Nullable Lane whole;
    private final long firstChunk;
    private long chunk;

    Lane(Scan scan) {
        this(scan, null, 0);
    }

    private Lane(Scan scan, @Nullable Lane whole, long firstChunk) {
        this.scan = scan;
        this.whole = whole;
        this.firstChunk = firstChunk;
    }

    /** This lane as a table sees it whose chunks are those of the scan from {@code first} on. It has its own locals. */
    public Lane from(long first) {
        return new Lane(scan, this, first);
    }

    /** This lane's own result of {@code maker}, which is called once. */
    @SuppressWarnings("unchecked") // Each value was made by its key.
    public <T> T local(Supplier<T> maker) {
        Object local = locals.get(maker);
        if (local == null) {
            local = maker.get();
            locals.put(maker, local);
        }
        return (T) local;
    }

    Scan scan() {
        return scan;
    }

    /** The position of the chunk in its table. */
    public long chunk() {
        return whole == null ? chunk : whole.chunk() - firstChunk;
    }

    /** The position of the chunk in the whole scan. */
    long position() {
        return whole == null ? chunk : whole.position();
    }

    void take(long position) {
        chunk = position;
    }
}
