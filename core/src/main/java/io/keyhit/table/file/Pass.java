package io.keyhit.table.file;

/** One reading of a table's files, from their start. */
interface Pass extends FileRows {
    /** Another, with the same columns. */
    Pass again();
}
