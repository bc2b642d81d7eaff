package io.keyhit.table.file;

import io.keyhit.job.FileOptions;

/**
 * How a file separates and quotes its fields.
 *
 * @param quote an ASCII character, or {@link FileOptions#NONE}
 * @param spaced whether a space after a delimiter is skipped
 */
record Dialect(byte delimiter, int quote, boolean spaced) {
    /** One under which a line is a row, whatever it holds. */
    static final Dialect LINES = new Dialect((byte) 0, FileOptions.NONE, false);

    static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }

    /** The position after the line break that starts at {@code at}. */
    static int afterLineBreak(byte[] bytes, int at) {
        return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }
}
