package io.keyhit.flow;

import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One thread's part in a scan: the chunk that it holds, and the buffers that it uses again for each. */
public final class Lane {
    private final Scan scan;
    private final IdentityHashMap<Supplier<?>, Object> locals;
    /** The chunks that earlier scans have pushed through the same operators. */
    private final long earlier;

    private long chunk;

    Lane(Scan scan) {
        this(scan, new IdentityHashMap<>(), 0);
    }

    private Lane(Scan scan, IdentityHashMap<Supplier<?>, Object> locals, long earlier) {
        this.scan = scan;
        this.locals = locals;
        this.earlier = earlier;
    }

    /** This lane and its chunk, for operators that have had so many chunks of another scan. */
    public Lane after(long chunks) {
        Lane later = new Lane(scan, locals, earlier + chunks);
        later.take(chunk);
        return later;
    }

    long chunkOfScan() {
        return chunk;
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
        return earlier + chunk;
    }

    void take(long position) {
        chunk = position;
    }
}
