package io.keyhit.index;

import io.keyhit.data.Words;

/**
 * A key in a page: its {@linkplain Lengths length}, then its bytes. What belongs to the key follows it. An address
 * cannot reach far into an overlong page, so a very long key is followed by the address of that instead.
 */
final class StoredKeys {
    private static final int LONGEST_FOLLOWED = 16 << 10;

    private StoredKeys() {}

    /** Stores a key with {@code extra} bytes of room {@linkplain #after after} it, and returns its address. */
    static long store(byte[] bytes, int start, int length, int extra, Pages.Appender appender) {
        boolean followed = length <= LONGEST_FOLLOWED;
        long address = appender.record(Lengths.size(length) + length + (followed ? Math.max(extra, 1) : Long.BYTES));
        byte[] page = appender.pages().page(address);
        int at = Lengths.write(page, appender.pages().offset(address), length);
        Words.copy(bytes, start, page, at, length);
        if (!followed) {
            Words.put(page, at + length, appender.record(Math.max(extra, 1)));
        }
        return address;
    }

    /** Stores a stored key again, with other room after it. */
    static long copy(long address, int extra, Pages.Appender appender) {
        byte[] page = appender.pages().page(address);
        int length = Lengths.read(page, appender.pages().offset(address));
        return store(page, appender.pages().offset(address) + Lengths.size(length), length, extra, appender);
    }

    static int length(Pages pages, long address) {
        return Lengths.read(pages.page(address), pages.offset(address));
    }

    /** The address of what belongs to the key. */
    static long after(Pages pages, long address) {
        return after(pages, address, length(pages, address));
    }

    static long after(Pages pages, long address, int length) {
        int size = Lengths.size(length) + length;
        return length <= LONGEST_FOLLOWED
                ? address + size
                : Words.get(pages.page(address), pages.offset(address) + size);
    }

    /** How far the row of this key, and of any equal one, is from its key; or 0 if it has to be read. */
    static int distanceToRow(Pages pages, long address) {
        int length = length(pages, address);
        return length <= LONGEST_FOLLOWED ? Lengths.size(length) + length : 0;
    }

    /** The key's word of that index as a big-endian number, with zeros after its end. */
    static long word(Pages pages, long address, int index) {
        int length = length(pages, address);
        int left = length - index * Long.BYTES;
        long word = Words.get(pages.page(address), pages.offset(address) + Lengths.size(length) + index * Long.BYTES);
        return Long.reverseBytes(left >= Long.BYTES ? word : word & Words.firstBytes(left));
    }

    static boolean same(Pages pages, long one, long other) {
        int length = length(pages, one);
        return length == length(pages, other)
                && Words.same(
                        pages.page(one),
                        pages.offset(one),
                        pages.page(other),
                        pages.offset(other),
                        Lengths.size(length) + length);
    }
}
