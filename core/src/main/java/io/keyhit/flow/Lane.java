package io.keyhit.flow;

import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's part in a scan: the chunk that it holds, and the buffers that it uses again for each. */
public final class Lane {
    private final Scan scan;
    private final IdentityHashMap<Supplier<?>, Object> locals;
    /** The lane that this is a view of, whose chunks it counts with a {@code shift}. */
    private final @Nullable Lane whole;

    private final long shift;
    private long chunk;

    Lane(Scan scan) {
        this(scan, new IdentityHashMap<>(), null, 0);
    }

    private Lane(Scan scan, IdentityHashMap<Supplier<?>, Object> locals, @Nullable Lane whole, long shift) {
        this.scan = scan;
        this.locals = locals;
        this.whole = whole;
        this.shift = shift;
    }

    /** This lane as a table sees it whose chunks are those of the scan from {@code first} on. It has its own locals. */
    public Lane from(long first) {
        return new Lane(scan, new IdentityHashMap<>(), this, -first);
    }

    /** This lane as operators see it that have had so many chunks of another scan. */
    public Lane after(long chunks) {
        return new Lane(scan, locals, this, chunks);
    }

    long chunkOfScan() {
        return whole == null ? chunk : whole.chunkOfScan();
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
        return whole == null ? chunk : whole.chunk() + shift;
    }

    void take(long position) {
        chunk = position;
    }
}
