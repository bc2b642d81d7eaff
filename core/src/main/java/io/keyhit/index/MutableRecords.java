package io.keyhit.index;

import io.keyhit.data.Words;

/**
 * Records of bytes in {@link Pages} that can be written again. A record is known by its first address: one that outgrows
 * its room moves, and leaves its new address there. Each also has a label. One thread uses it at a time.
 *
 * <p>A record starts with its room, or {@link #MOVED}, and its label.
 */
public final class MutableRecords {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int MOVED = -1;

    private final Pages pages;
    private final Pages.Appender appender;

    public MutableRecords(Pages pages) {
        this.pages = pages;
        this.appender = pages.appender();
    }

    /** Returns the new record's address, which is above 0. */
    public long add(byte[] bytes, int from, int length, int label) {
        long record = store(bytes, from, length, length + length / 8 + Long.BYTES);
        setLabel(record, label);
        return record;
    }

    private long store(byte[] bytes, int from, int length, int room) {
        long record = appender.record(HEADER_BYTES + room);
        Words.putInt(pages.page(record), pages.offset(record), room);
        System.arraycopy(bytes, from, pages.page(record), pages.offset(record) + HEADER_BYTES, length);
        return record;
    }

    public void replace(long record, byte[] bytes, int from, int length) {
        long now = locate(record);
        if (length <= room(now)) {
            System.arraycopy(bytes, from, page(now), start(now), length);
        } else {
            long moved = store(bytes, from, length, length + length / 2);
            Words.putInt(pages.page(record), pages.offset(record), MOVED);
            Words.put(page(record), start(record), moved);
        }
    }

    private int room(long address) {
        return Words.getInt(pages.page(address), pages.offset(address));
    }

    /** Where a record is now, for {@link #page} and {@link #start}. */
    public long locate(long record) {
        return room(record) == MOVED ? Words.get(page(record), start(record)) : record;
    }

    public byte[] page(long located) {
        return pages.page(located);
    }

    public int start(long located) {
        return pages.offset(located) + HEADER_BYTES;
    }

    public int label(long record) {
        return Words.getInt(pages.page(record), pages.offset(record) + Integer.BYTES);
    }

    public void setLabel(long record, int label) {
        Words.putInt(pages.page(record), pages.offset(record) + Integer.BYTES, label);
    }

    /** Brings the start of some records into the processor's cache. */
    public void touch(long[] records, int count) {
        pages.touchWide(records, count, Pages.WIDE_REACH);
    }
}
