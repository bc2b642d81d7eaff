package io.keyhit.formats.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.storage.Output;
import io.keyhit.table.file.OutputBytes;
import io.keyhit.table.file.TextTarget;
import io.keyhit.value.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a workbook of one sheet. Its rows are written as they come, so none is held in memory. */
final class WorkbookTarget implements Operator {
    private static final int BUFFER_BYTES = 64 << 10;
    /** Spreadsheets do not open the archives that the JDK makes of anything larger. */
    private static final long MOST_SHEET_BYTES = 0xFFFF_0000L;

    /** Fixed, so that the same rows give the same bytes. */
    private static final LocalDateTime MADE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final Output output;
    private final ZipOutputStream zip;
    private final Operator rows;
    private final AtomicLong rowCount = new AtomicLong();
    private long sheetBytes;
    private boolean begun;

    WorkbookTarget(Output output, Schema columns, boolean hasHeader) {
        if (columns.size() > Xlsx.MOST_COLUMNS) {
            throw KeyhitException.job(
                    output.name()
                            + " would have more columns than the 16,384 that a sheet holds. Choose some with columns, or write another format.");
        }
        this.output = output;
        this.zip = new ZipOutputStream(new BufferedOutputStream(new OutputBytes(output), BUFFER_BYTES));
        zip.setLevel(Deflater.BEST_SPEED);
        SheetRows lines = new SheetRows(output.name(), columns);
        this.rows = TextTarget.ofLines(
                new Sheet(), Markup.sheetStart(columns.types()) + (hasHeader ? lines.header() : ""), UTF_8, lines);
        rowCount.set(hasHeader ? 1 : 0);
    }

    private final class Sheet implements Output {
        @Override
        public String name() {
            return output.name();
        }

        @Override
        public void write(byte[] bytes, int length) {
            sheetBytes += length;
            if (sheetBytes > MOST_SHEET_BYTES) {
                throw tooLarge("4 GiB");
            }
            try {
                if (!begun) {
                    begun = true;
                    begin();
                }
                zip.write(bytes, 0, length);
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    private void begin() throws IOException {
        for (Map.Entry<String, String> part : Markup.otherParts()) {
            beginPart(part.getKey());
            zip.write(part.getValue().getBytes(UTF_8));
        }
        beginPart(Markup.SHEET);
    }

    private void beginPart(String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(MADE);
        zip.putNextEntry(entry);
    }

    @Override
    public void push(Batch batch, Lane lane) {
        if (rowCount.addAndGet(batch.rows().count()) > Xlsx.MOST_ROWS) {
            throw tooLarge("1,048,576 rows");
        }
        rows.push(batch, lane);
    }

    @Override
    public void finish() {
        rows.finish();
        try (ZipOutputStream last = zip) {
            last.write(Markup.SHEET_END.getBytes(UTF_8));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private KeyhitException tooLarge(String limit) {
        return KeyhitException.data(output.name() + " would have more than the " + limit
                + " that a sheet holds. Write CSV or Parquet, or divide the rows among several targets with when.");
    }

    private KeyhitException failure(IOException cause) {
        return KeyhitException.machine("cannot write " + output.name(), cause);
    }
}
