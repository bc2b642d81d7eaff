package io.keyhit.formats.xlsx;

import io.keyhit.flow.Operator;
import io.keyhit.formats.FileBytes;
import io.keyhit.job.Format;
import io.keyhit.storage.Output;
import io.keyhit.storage.Scratch;
import io.keyhit.table.file.Content;
import io.keyhit.table.file.FileFormat;
import io.keyhit.table.file.FileRows;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.table.file.Reading;
import io.keyhit.table.file.TextTable;
import io.keyhit.value.Schema;
import java.io.IOException;

/** Files that end in {@code .xlsx}. A sheet is read as the CSV that it stands for, so that the same rules apply. */
public final class Xlsx implements FileFormat {
    static final int MOST_ROWS = 1 << 20;
    static final int MOST_COLUMNS = 1 << 14;

    /** About how many times longer a sheet's XML is than its CSV. */
    private static final int MARKUP_RATIO = 4;

    public Xlsx() {}

    @Override
    public Format format() {
        return Format.XLSX;
    }

    @Override
    public FileRows open(Content content, Reading reading) throws IOException {
        Parts parts = new Parts(new FileBytes(content, reading.scratch()));
        Workbook workbook = new Workbook(parts);
        String sheet = workbook.sheet(reading.options().sheet());
        CellValues values = new CellValues(
                workbook.formats(), workbook.countsFrom1904(), reading.options().decimalMark());
        SharedStrings strings = workbook.strings();
        SheetText text = new SheetText(
                content.name(),
                new SheetLines(content.name(), parts.stream(sheet), strings, values, workbook.isUncalculated()),
                reading.options());
        try {
            return TextTable.ofSheet(content.name(), text, parts.size(sheet) / MARKUP_RATIO, text::rowOf, reading);
        } catch (RuntimeException | Error e) {
            text.close();
            throw e;
        }
    }

    @Override
    public Operator writer(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        return new WorkbookTarget(output, columns, style.header());
    }
}
