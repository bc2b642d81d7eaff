package io.keyhit.formats.parquet;

import org.jspecify.annotations.Nullable;

/**
 * Values as they are stored.
 *
 * @param words for each, its bits if it is a number or a boolean, else its {@link Slice} of the bytes
 * @param nulls null if no value is
 */
record PageValues(long[] words, byte[] bytes, boolean @Nullable [] nulls) {
    boolean has(int index) {
        return nulls == null || !nulls[index];
    }
}
