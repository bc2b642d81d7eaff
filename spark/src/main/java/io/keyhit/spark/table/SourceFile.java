package io.keyhit.spark.table;

import io.keyhit.data.MemoryBudget;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.FileOptions;
import io.keyhit.job.Format;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import io.keyhit.table.Table;
import io.keyhit.table.file.CsvPieces;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.file.InputFile;
import io.keyhit.table.file.Reading;
import io.keyhit.value.Column;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * One file that any machine can read with Keyhit's own reader: whole or, if it is plain CSV, in pieces.
 *
 * @param written the job's keys that say how to read it
 */
record SourceFile(String path, String name, long size, Node.Mapping written, boolean isSource) implements Serializable {
    /** Whole rows from one position up to another, above which the file has some lines. It is the whole file if {@code from} is -1. */
    record Piece(SourceFile file, long from, long to, long linesAbove) implements Serializable {
        Table open(Storage storage) {
            try {
                return from < 0
                        ? file.open(storage)
                        : file.top(storage).open(storage.read(file.path, from, to), linesAbove);
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
    }

    Piece whole() {
        return new Piece(this, -1, size, 0);
    }

    FileOptions options() {
        return ((Location.File) Written.jobOf(Written.with(written, Key.FILE, name), null)
                        .source()
                        .location())
                .options();
    }

    boolean canBeCut() {
        return options().formatOf(name) == Format.CSV && Format.archiveOf(name) == null;
    }

    CsvPieces top(Storage storage) throws IOException {
        return new CsvPieces(name, storage.read(path), reading());
    }

    private Table open(Storage storage) throws IOException {
        InputFile file = InputFile.of(name, storage.read(path));
        try {
            Table table = new FileTable(name, List.of(file), true, reading());
            table.schema().columns().forEach(Column::demand);
            return table;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private Reading reading() {
        return new Reading(
                options(), isSource, 0, MemoryBudget.ofHeap().limit(), Map.of(), new HashSet<>(), Storage.scratch());
    }

    KeyhitException unreadable(IOException cause) {
        return KeyhitException.machine("cannot read " + name, cause);
    }
}
