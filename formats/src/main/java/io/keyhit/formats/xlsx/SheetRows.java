package io.keyhit.formats.xlsx;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.formats.Doubles;
import io.keyhit.table.file.TextTarget;
import io.keyhit.value.Schema;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes each row as a sheet's XML. A value is text unless its type is another and a cell of that type keeps all of it. */
final class SheetRows implements TextTarget.Lines {
    private static final int MOST_CHARACTERS = 32_767;
    private static final long MILLIS_A_DAY = 1000L * TimeVector.SECONDS_A_DAY;
    private static final TextVector ROW_START = TextVector.of("<row>");
    private static final TextVector ROW_END = TextVector.of("</row>");
    private static final TextVector EMPTY = TextVector.of("<c/>");
    private static final TextVector TEXT_START =
            TextVector.of("<c s=\"" + Markup.TEXT_STYLE + "\" t=\"inlineStr\"><is><t");
    private static final TextVector TEXT_END = TextVector.of("</t></is></c>");

    private final String file;
    private final Schema columns;

    SheetRows(String file, Schema columns) {
        this.file = file;
        this.columns = columns;
    }

    String header() {
        TextBuilder out = new TextBuilder(1);
        out.append(ROW_START, 0);
        columns.names().forEach(name -> appendText(TextVector.of(name), 0, out));
        out.append(ROW_END, 0);
        out.end(0);
        return out.build().string(0);
    }

    @Override
    public void append(Batch batch, TextVector[] texts, int row, TextBuilder out) {
        out.append(ROW_START, 0);
        for (int i = 0; i < texts.length; i++) {
            int length = Slice.length(texts[i].slice(row));
            if (length > MOST_CHARACTERS && texts[i].string(row).length() > MOST_CHARACTERS) {
                throw KeyhitException.data(batch.origin().place(row) + ": column "
                        + columns.column(i).name() + " has more than the 32,767 characters that a cell of " + file
                        + " holds. Shorten it in a derive step, or write another format.");
            }
            if (length == 0 && (i > 0 || !isBlank(texts, row))) {
                out.append(EMPTY, 0);
            } else if (batch.column(i).isNull(row)
                    || !appendValue(batch.column(i), columns.column(i).type(), texts[i], row, out)) {
                appendText(texts[i], row, out);
            }
        }
        out.append(ROW_END, 0);
    }

    /** Such a row starts with an empty string, or it would be taken for no row. */
    private static boolean isBlank(TextVector[] texts, int row) {
        return Arrays.stream(texts).allMatch(text -> Slice.length(text.slice(row)) == 0);
    }

    /** Says whether the value could be written as other than text. */
    private static boolean appendValue(Vector values, Type type, TextVector text, int row, TextBuilder out) {
        if (values instanceof BooleanVector truths) {
            out.append(truths.isTrue(row) ? "<c t=\"b\"><v>1</v></c>" : "<c t=\"b\"><v>0</v></c>");
            return true;
        }
        if (values instanceof NumberVector numbers) {
            return appendNumber(numbers.decimal(row), text.string(row), out);
        }
        return values instanceof TimeVector times
                && type != Type.INSTANT
                && appendTime(times, row, type == Type.DATE, out);
    }

    /** Leading zeros would be lost, and so would more digits than a spreadsheet keeps. */
    private static boolean appendNumber(BigDecimal value, String spelled, TextBuilder out) {
        boolean hasLeadingZero =
                spelled.length() > 1 && spelled.charAt(0) == '0' && Character.isDigit(spelled.charAt(1));
        if (hasLeadingZero
                || value.precision() > CellValues.DIGITS
                || Math.abs(value.scale()) > Double.MAX_EXPONENT / 4) {
            return false;
        }
        appendCell(value.scale() > CellValues.DIGITS ? 0 : Math.max(0, value.scale()), value.toPlainString(), out);
        return true;
    }

    private static boolean appendTime(TimeVector times, int row, boolean isDate, TextBuilder out) {
        long millis = 1000 * times.seconds(row) + times.nanos(row) / 1_000_000 + CellValues.SERIAL_1970 * MILLIS_A_DAY;
        if (times.isInfinite(row)
                || times.nanos(row) % 1_000_000 != 0
                || millis < CellValues.FIRST_TRUE_SERIAL * MILLIS_A_DAY) {
            return false;
        }
        appendCell(
                isDate ? Markup.DATE_STYLE : Markup.TIMESTAMP_STYLE,
                Doubles.shortest((double) millis / MILLIS_A_DAY).toPlainString(),
                out);
        return true;
    }

    private static void appendCell(int style, String number, TextBuilder out) {
        out.append("<c s=\"" + style + "\"><v>" + number + "</v></c>");
    }

    private static void appendText(TextVector text, int row, TextBuilder out) {
        byte[] bytes = text.bytes();
        int start = Slice.start(text.slice(row));
        int end = Slice.end(text.slice(row));
        out.append(TEXT_START, 0);
        if (start < end && ((bytes[start] & 0xFF) <= ' ' || (bytes[end - 1] & 0xFF) <= ' ')) {
            out.append(" xml:space=\"preserve\"");
        }
        out.appendAscii('>');
        int copied = start;
        for (int at = start; at < end; at++) {
            String escape = escape(bytes, at, end);
            if (escape != null) {
                out.append(bytes, copied, at - copied);
                out.append(escape);
                copied = bytes[at] < 0 ? at + 3 : at + 1;
            }
        }
        out.append(bytes, copied, end - copied);
        out.append(TEXT_END, 0);
    }

    /** What stands for the character at a position, or null if it stands for itself. */
    private static @Nullable String escape(byte[] bytes, int at, int end) {
        byte character = bytes[at];
        return switch (character) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '\r' -> "&#13;";
            case '\n', '\t' -> null;
            case '_' -> at + 6 < end && bytes[at + 1] == 'x' && bytes[at + 6] == '_' ? "_x005F_" : null;
            // XML has neither U+FFFE nor U+FFFF.
            case (byte) 0xEF ->
                bytes[at + 1] == (byte) 0xBF && (bytes[at + 2] & 0xFE) == 0xBE
                        ? (bytes[at + 2] & 1) == 0 ? "_xFFFE_" : "_xFFFF_"
                        : null;
            default ->
                character >= 0 && character < ' '
                        ? "_x00" + HexFormat.of().withUpperCase().toHexDigits(character) + "_"
                        : null;
        };
    }
}
