package io.keyhit.formats.parquet;

import io.keyhit.data.Limits;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.storage.NativeLibrary;
import io.keyhit.storage.TemporaryFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** The pages of one column. Those of text are finished at once; the others hold Keyhit's own form until all are there. */
final class ColumnWriter {
    /** A page with its header, and the size that both would have if it were not packed. */
    record Finished(byte[] bytes, int rows, int unpackedBytes) {}

    /** A page in the spool. */
    private record Spooled(long position, int length, int rows, int unpackedBytes) {}

    private final String name;
    private final Type type;
    private final TemporaryFile spool;
    private final Extent extent = new Extent();
    private final List<Spooled> pages = new ArrayList<>();
    private final TextBuilder held = new TextBuilder(0);
    private final BitSet nulls = new BitSet();
    private int rows;

    ColumnWriter(String name, Type type, TemporaryFile spool) {
        this.name = name;
        this.type = type;
        this.spool = spool;
    }

    /** Returns the bytes that it now holds. */
    int add(Vector vector, Selection selected) {
        if (!type.isText()) {
            ValueVector values = (ValueVector) vector;
            extent.add(values, selected);
            for (int i = 0; i < selected.count(); i++) {
                values.store(selected.row(i), held);
            }
            rows += selected.count();
        } else {
            addEncoded(vector, selected, layout());
        }
        return held.position();
    }

    /** The first of some rows whose value is longer than a reader takes, or -1. */
    int firstTooLong(Vector vector, Selection selected) {
        if (held.position() <= Limits.ROW_BYTES || !type.isText()) {
            return -1;
        }
        TextVector text = vector.text(selected);
        Selection tooLong = selected.where(row -> Slice.length(text.slice(row)) > Limits.ROW_BYTES);
        return tooLong.isEmpty() ? -1 : tooLong.row(0);
    }

    private void addEncoded(Vector values, Selection selected, ColumnLayout layout) {
        Selection present = values.notNull(selected);
        for (int i = 0; present.count() < selected.count() && i < selected.count(); i++) {
            nulls.set(rows + i, values.isNull(selected.row(i)));
        }
        layout.encoder().append(values, present, held);
        rows += selected.count();
    }

    void endPage() {
        if (type.isText()) {
            Finished page = finish();
            pages.add(new Spooled(
                    spool.append(page.bytes(), 0, page.bytes().length),
                    page.bytes().length,
                    page.rows(),
                    page.unpackedBytes()));
        } else {
            pages.add(new Spooled(spool.append(held.reserve(0), 0, held.position()), held.position(), rows, 0));
            clear();
        }
    }

    /** Final once all rows have been added. */
    ColumnLayout layout() {
        return ColumnLayout.of(name, type, extent);
    }

    /** Whether its strings are to take a type at each use when they are read again. */
    boolean isUntypedText() {
        return type != Type.TEXT && layout().isText();
    }

    /** May be called once all pages have ended. */
    Finished page(int index) {
        Spooled page = pages.get(index);
        byte[] bytes = type.isText() ? new byte[page.length()] : Words.allocate(page.length());
        spool.read(page.position(), bytes, page.length());
        if (type.isText()) {
            return new Finished(bytes, page.rows(), page.unpackedBytes());
        }
        ValueVector values = type.newVector(page.rows());
        for (int row = 0, at = 0; row < page.rows(); row++) {
            at = values.restore(row, bytes, at);
        }
        addEncoded(values, Selection.all(page.rows()), layout());
        return finish();
    }

    private Finished finish() {
        byte[] levels = levels();
        if (levels.length + held.position() > PageReader.MOST_BYTES) {
            throw KeyhitException.data("a Parquet page of column " + name
                    + " would be past the limit of 512 MiB. Write CSV, or shorten the values in a derive step.");
        }
        byte[] plain = Arrays.copyOf(levels, levels.length + held.position());
        System.arraycopy(held.reserve(0), 0, plain, levels.length, held.position());
        try {
            NativeLibrary.SNAPPY.load();
            byte[] packed = Snappy.compress(plain);
            CRC32 sum = new CRC32();
            sum.update(packed);
            ByteArrayOutputStream page = new ByteArrayOutputStream();
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, plain.length, packed.length)
                            .setCrc((int) sum.getValue())
                            .setData_page_header(new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                    page);
            int unpackedBytes = page.size() + plain.length;
            page.writeBytes(packed);
            return new Finished(page.toByteArray(), rows, unpackedBytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            clear();
        }
    }

    /** Which rows have a value: the length of the rest, then one run, of ones or of a bit for each row. */
    private byte[] levels() {
        boolean full = nulls.isEmpty();
        int groups = (rows + 7) / 8;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(new byte[Integer.BYTES]);
        for (int header = full ? rows << 1 : groups << 1 | 1; header != 0; header >>>= 7) {
            out.write(header < 0x80 ? header : header | 0x80);
        }
        nulls.flip(0, rows);
        out.writeBytes(full ? new byte[] {1} : Arrays.copyOf(nulls.toByteArray(), groups));
        byte[] levels = out.toByteArray();
        Words.putInt(levels, 0, levels.length - Integer.BYTES);
        return levels;
    }

    private void clear() {
        held.discard();
        nulls.clear();
        rows = 0;
    }
}
