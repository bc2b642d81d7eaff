package io.keyhit.flow;

import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** One thread's part in a scan: the chunk that it holds, and the buffers that it uses again for each. */
public final class Lane {
    private final Scan scan;
    private final IdentityHashMap<Supplier<?>, Object> locals = new IdentityHashMap<>();
    private long chunk;

    Lane(Scan scan) {
        this.scan = scan;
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
        return chunk;
    }

    void take(long position) {
        chunk = position;
    }
}
