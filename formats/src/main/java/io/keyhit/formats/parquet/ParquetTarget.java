package io.keyhit.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.keyhit.data.Batch;
import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.formats.FieldNames;
import io.keyhit.storage.Output;
import io.keyhit.storage.TemporaryFile;
import io.keyhit.value.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Writes a Parquet file. Its pages wait in a temporary file until the last row has come, since only then is it known
 * which types hold all numbers and times exactly.
 */
final class ParquetTarget implements Operator {
    private static final int ROWS_A_PAGE = 20_000;
    private static final int MOST_HELD_BYTES = 8 << 20;
    private static final int PAGES_A_GROUP = 8;

    private final Output output;
    private final TemporaryFile spool;
    private final List<ColumnWriter> columns = new ArrayList<>();
    private final Turns turns = new Turns();
    private int heldRows;
    private int pages;
    private long written;

    ParquetTarget(Output output, Schema schema, TemporaryFile spool) {
        this.output = output;
        this.spool = spool;
        List<String> names = FieldNames.of(schema);
        for (int i = 0; i < names.size(); i++) {
            columns.add(new ColumnWriter(names.get(i), schema.column(i).type(), spool));
        }
    }

    @Override
    public void push(Batch batch, Lane lane) {
        turns.await(lane);
        long heldBytes = 0;
        for (int i = 0; i < columns.size(); i++) {
            heldBytes += columns.get(i).add(batch.column(i), batch.rows());
            int row = columns.get(i).firstTooLong(batch.column(i), batch.rows());
            if (row >= 0) {
                throw KeyhitException.data(batch.origin().place(row) + ": in " + output.name() + " a value of column "
                        + columns.get(i).layout().element().getName()
                        + " would be past the limit of 64 MiB. Shorten it in a derive step.");
            }
        }
        heldRows += batch.rows().count();
        if (heldRows >= ROWS_A_PAGE || heldBytes >= MOST_HELD_BYTES) {
            endPages();
        }
        turns.passAfter(batch, lane);
    }

    private void endPages() {
        if (heldRows > 0) {
            columns.forEach(ColumnWriter::endPage);
            pages++;
            heldRows = 0;
        }
    }

    @Override
    public void finish() {
        endPages();
        write(Parquet.MAGIC.getBytes(ISO_8859_1));
        List<RowGroup> groups = new ArrayList<>();
        for (int first = 0; first < pages; first += PAGES_A_GROUP) {
            groups.add(writeGroup(first, Math.min(pages, first + PAGES_A_GROUP)));
        }
        spool.close();
        writeFooter(groups);
    }

    private RowGroup writeGroup(int firstPage, int endPage) {
        List<ColumnChunk> chunks = new ArrayList<>();
        long groupBytes = 0;
        long rows = 0;
        for (ColumnWriter column : columns) {
            long start = written;
            long unpackedBytes = 0;
            rows = 0;
            for (int index = firstPage; index < endPage; index++) {
                ColumnWriter.Finished page = column.page(index);
                write(page.bytes());
                unpackedBytes += page.unpackedBytes();
                rows += page.rows();
            }
            SchemaElement element = column.layout().element();
            chunks.add(new ColumnChunk(0)
                    .setMeta_data(new ColumnMetaData(
                            element.getType(),
                            List.of(Encoding.PLAIN, Encoding.RLE),
                            List.of(element.getName()),
                            CompressionCodec.SNAPPY,
                            rows,
                            unpackedBytes,
                            written - start,
                            start)));
            groupBytes += unpackedBytes;
        }
        return new RowGroup(chunks, groupBytes, rows);
    }

    private void writeFooter(List<RowGroup> groups) {
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columns.size())));
        StringBuilder untyped = new StringBuilder();
        for (ColumnWriter column : columns) {
            schema.add(column.layout().element());
            if (column.isUntypedText()) {
                untyped.append(column.layout().element().getName()).append('\0');
            }
        }
        FileMetaData metadata = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("keyhit version 1")
                .setKey_value_metadata(List.of(new KeyValue(Parquet.UNTYPED_COLUMNS).setValue(untyped.toString())));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, footer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] length = new byte[Integer.BYTES];
        Words.putInt(length, 0, footer.size());
        footer.writeBytes(length);
        footer.writeBytes(Parquet.MAGIC.getBytes(ISO_8859_1));
        write(footer.toByteArray());
    }

    private void write(byte[] bytes) {
        output.write(bytes, bytes.length);
        written += bytes.length;
    }
}
