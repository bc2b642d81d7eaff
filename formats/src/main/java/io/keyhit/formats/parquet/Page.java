package io.keyhit.formats.parquet;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some rows of one column, which are decoded once. Any thread may call it. */
final class Page {
    private final long firstRow;
    private final long endRow;
    private final Supplier<PageValues> decoder;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable PageValues values;

    Page(long firstRow, long endRow, Supplier<PageValues> decoder) {
        this.firstRow = firstRow;
        this.endRow = endRow;
        this.decoder = decoder;
    }

    long firstRow() {
        return firstRow;
    }

    long endRow() {
        return endRow;
    }

    /** Lets threads that need the same pages share the work, rather than queue at each. */
    void decodeUnlessTaken() {
        if (values == null && !lock.isLocked()) {
            values();
        }
    }

    PageValues values() {
        PageValues known = values;
        if (known != null) {
            return known;
        }
        lock.lock();
        try {
            known = values;
            known = known != null ? known : decoder.get();
            values = known;
            return known;
        } finally {
            lock.unlock();
        }
    }
}
