package io.keyhit.table.file;

import io.keyhit.flow.Chunks;

/** One reading of a table's files, from their start. */
interface Pass extends FileRows {
    /** Another, with the same columns. */
    Pass again();

    /** For a caller that comes to own this only with its rows. */
    default Chunks scanOrClose() {
        try {
            return scan();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }
}
