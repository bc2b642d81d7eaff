package io.keyhit.formats.xlsx;

import io.keyhit.data.Limits;
import io.keyhit.data.TextBuilder;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a sheet that hold something, each as a line of CSV. */
final class SheetLines implements AutoCloseable {
    /**
     * A row's cells from the first to the last that is not empty.
     *
     * @param row counting from 1
     * @param firstColumn counting from 0
     */
    record Line(int row, int firstColumn, int lastColumn, byte[] fields) {}

    private final String file;
    private final Xml xml;
    private final SharedStrings strings;
    private final CellValues values;
    private final boolean isUncalculated;
    private final TextBuilder fields = new TextBuilder(0);
    private int row;
    private int column;
    private int firstColumn;
    private int lastColumn;
    private boolean isFilled;

    /** Takes over the part. */
    SheetLines(String file, Xml xml, SharedStrings strings, CellValues values, boolean isUncalculated) {
        this.isUncalculated = isUncalculated;
        this.file = file;
        this.xml = xml;
        this.strings = strings;
        this.values = values;
    }

    /** Null at the end, after which it must not be called. */
    @Nullable
    Line next() {
        while (xml.find("row")) {
            readRow();
            if (isFilled) {
                return new Line(row, firstColumn, lastColumn, Arrays.copyOf(fields.reserve(0), fields.position()));
            }
        }
        return null;
    }

    private void readRow() {
        String number = xml.attribute("r");
        int previous = row;
        row = number.isEmpty() ? row + 1 : xml.number(number);
        if (row > Xlsx.MOST_ROWS) {
            throw KeyhitException.data(
                    file + ": the sheet is past the limit of 1,048,576 rows. Export its data as CSV.");
        }
        if (row <= previous) {
            throw xml.damaged();
        }
        fields.discard();
        column = firstColumn = lastColumn = -1;
        isFilled = false;
        for (int own = xml.depth(); xml.nextInside(own); ) {
            if (xml.is("c")) {
                readCell();
            }
            if (fields.position() > Limits.ROW_BYTES) {
                throw KeyhitException.data(place() + ": the row is past the limit of 64 MiB.");
            }
        }
    }

    private void readCell() {
        moveTo(xml.attribute("r"));
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String stored = null;
        String inline = null;
        boolean isComputed = false;
        for (int own = xml.depth(); xml.nextInside(own); ) {
            if (xml.is("v")) {
                stored = xml.text();
            } else if (xml.is("is")) {
                inline = xml.richText();
            } else {
                isComputed |= xml.is("f");
            }
        }
        if (isComputed && isUncalculated && "0".equals(stored)) {
            stored = null;
        }
        if (inline != null) {
            addInline(inline);
        } else if (stored != null && !stored.isEmpty()) {
            add(type, stored, style.isEmpty() ? 0 : xml.number(style), isComputed);
        } else if (isComputed && (stored == null || !type.equals("str"))) {
            throw KeyhitException.data(place() + ": the formula in " + cell(column, row)
                    + " has no stored result. Open the workbook in a spreadsheet, and save it.");
        }
    }

    private void moveTo(String reference) {
        int letters = 0;
        for (int at = 0; at < reference.length() && reference.charAt(at) >= 'A' && letters <= Xlsx.MOST_COLUMNS; at++) {
            letters = 26 * letters + (reference.charAt(at) & 0x1F);
        }
        int previous = column;
        column = letters == 0 ? column + 1 : letters - 1;
        if (column <= previous || column >= Xlsx.MOST_COLUMNS) {
            throw xml.damaged();
        }
    }

    /** A cell's name, such as B7. */
    static String cell(int column, int row) {
        StringBuilder letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            letters.append((char) ('A' + rest % 26));
        }
        return letters.reverse().append(row).toString();
    }

    private void add(String type, String stored, int style, boolean isComputed) {
        switch (type) {
            case "s" -> addShared(xml.number(stored));
            case "b" -> add(stored.equals("0") || stored.equals("false") ? "false" : "true");
            case "d" -> add(values.ofIsoDate(stored, style));
            case "", "n" -> add(values.ofNumber(stored.strip(), style, isComputed));
            default -> add(Xml.unescaped(stored));
        }
    }

    private void add(String text) {
        separate();
        appendField(text, fields);
        isFilled |= !text.isBlank();
    }

    /** As quotes do in CSV, an inline string makes a row of what would be a blank line. Spreadsheets save none. */
    private void addInline(String text) {
        if (!text.isEmpty()) {
            add(text);
            isFilled = true;
        } else if (column == 0) {
            separate();
            fields.append("\"\"");
            isFilled = true;
        }
    }

    private void addShared(int index) {
        if (index >= strings.size()) {
            throw xml.damaged();
        }
        if (!strings.isEmpty(index)) {
            separate();
            strings.append(index, fields);
            isFilled |= !strings.isBlank(index);
        }
    }

    private void separate() {
        if (firstColumn < 0) {
            firstColumn = lastColumn = column;
        }
        for (; lastColumn < column; lastColumn++) {
            fields.appendAscii(',');
        }
    }

    static void appendField(String text, TextBuilder out) {
        // A blank at the start would pass for padding after the delimiter.
        boolean isPlain = !text.startsWith(" ");
        for (int at = 0; at < text.length() && isPlain; at++) {
            char character = text.charAt(at);
            isPlain = character != ',' && character != '"' && character >= ' ';
        }
        out.append(isPlain ? text : '"' + text.replace("\"", "\"\"") + '"');
    }

    private String place() {
        return Place.line(file, row).description();
    }

    @Override
    public void close() {
        xml.close();
    }
}
