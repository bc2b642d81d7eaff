package io.keyhit.table.jdbc.load;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.storage.TemporaryFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Rows that wait in a temporary file. A block is a word for its length and one for its count of rows, a word for each
 * row's number, and then the values by column. Text follows a word for its length, which is -1 for NULL.
 */
final class Spool implements AutoCloseable {
    private final TemporaryFile file;
    private final List<Type> types;

    Spool(Path folder, List<Type> types) {
        this.file = new TemporaryFile(folder);
        this.types = types;
    }

    /** As {@link Sink#write(Rows, Runnable)}. */
    void write(Rows rows, Runnable turn) {
        Selection selected = rows.selected();
        TextBuilder block = new TextBuilder(0, 16L * selected.count() * (types.size() + 1));
        putWord(block, 0);
        putWord(block, selected.count());
        for (int i = 0; i < selected.count(); i++) {
            putWord(block, rows.numbers().applyAsLong(selected.row(i)));
        }
        for (Vector column : rows.columns()) {
            for (int i = 0; i < selected.count(); i++) {
                store(column, selected.row(i), block);
            }
        }
        Words.put(block.reserve(0), 0, block.position() - Long.BYTES);
        turn.run();
        file.append(block.reserve(0), 0, block.position());
    }

    private static void store(Vector column, int row, TextBuilder block) {
        if (column instanceof TextVector text) {
            putWord(block, text.isNull(row) ? -1 : Slice.length(text.slice(row)));
            block.append(text, row);
        } else {
            ((ValueVector) column).store(row, block);
        }
    }

    private static void putWord(TextBuilder block, long word) {
        Words.put(block.reserve(Long.BYTES), block.position(), word);
        block.moveTo(block.position() + Long.BYTES);
    }

    /** Hands over the rows in order, as copies that may be kept. */
    void replay(Consumer<Rows> reader) {
        byte[] head = new byte[Long.BYTES];
        for (long position = 0; position < file.size(); ) {
            file.read(position, head, head.length);
            int length = (int) Words.get(head, 0);
            byte[] block = Words.allocate((long) length + Words.SLACK);
            file.read(position + head.length, block, length);
            position += head.length + length;
            reader.accept(restore(block));
        }
    }

    private Rows restore(byte[] block) {
        int count = (int) Words.get(block, 0);
        int at = Long.BYTES * (1 + count);
        List<Vector> columns = new ArrayList<>();
        for (Type type : types) {
            if (type.isText()) {
                long[] slices = new long[count];
                for (int row = 0; row < count; row++) {
                    int length = (int) Words.get(block, at);
                    slices[row] = length < 0 ? Slice.NULL : Slice.of(at + Long.BYTES, length);
                    at += Long.BYTES + Math.max(0, length);
                }
                columns.add(new TextVector(block, slices));
            } else {
                ValueVector values = type.newVector(count);
                for (int row = 0; row < count; row++) {
                    at = values.restore(row, block, at);
                }
                columns.add(values);
            }
        }
        return new Rows(columns, Selection.all(count), row -> Words.get(block, Long.BYTES * (1 + row)));
    }

    @Override
    public void close() {
        file.close();
    }
}
