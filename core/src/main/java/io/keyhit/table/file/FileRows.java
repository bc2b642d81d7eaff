package io.keyhit.table.file;

import io.keyhit.table.Table;

/** The table in one file, which can be scanned once. */
public interface FileRows extends Table {
    /** Whether it is a source with the columns that a rejects file adds, which are left out. Of several files, one is enough. */
    boolean isRejects();

    /** The title rows that were passed over. */
    default long titles() {
        return 0;
    }

    /** The blank lines that have been passed over so far. */
    default long blankLines() {
        return 0;
    }
}
