package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.job.FileOptions;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is particular to a rejects file that is read as a source again. */
public final class RejectsFile {
    /** The columns that it has after the source's own. */
    public static final List<String> COLUMNS = List.of("reject_row", "reject_step", "reject_reason");

    private static final String WRONG_FIELD_COUNT = "wrong field count";

    private static final int LONGEST_HEADER = 16 << 10;

    private RejectsFile() {}

    /** The columns of a source's rejects. The source's own are untyped, since they may hold what did not fit their types. */
    public static Schema schema(Schema source) {
        List<Column> columns = new ArrayList<>();
        for (String name : source.names()) {
            columns.add(new Column(name, Type.UNTYPED));
        }
        for (String name : COLUMNS) {
            columns.add(new Column(name, name.equals(COLUMNS.get(0)) ? Type.INTEGER : Type.TEXT));
        }
        return new Schema(columns);
    }

    /**
     * What makes a reason fit a rejects file with these options. The text of an {@code ERROR} can have any length, and a row
     * that is only to be set aside must not stop the run for the sake of a fixed width.
     */
    public static UnaryOperator<String> reasonFitter(FileOptions options) {
        for (FileOptions.Width width : options.widths()) {
            if (Names.same(width.column().value(), COLUMNS.getLast())) {
                return reason -> reason.startsWith(RowError.RAISED) ? oneLine(reason, width.characters()) : reason;
            }
        }
        return UnaryOperator.identity();
    }

    private static String oneLine(String text, int mostCharacters) {
        StringBuilder line = new StringBuilder();
        text.codePoints()
                .limit(mostCharacters)
                .forEach(point -> line.appendCodePoint(point == '\r' || point == '\n' ? ' ' : point));
        return line.toString();
    }

    /** How many of a header's names come before those that a rejects file adds. */
    public static int ownColumns(List<String> names) {
        int first = names.size() - COLUMNS.size();
        boolean matches = first > 0;
        for (int i = 0; i < COLUMNS.size() && matches; i++) {
            matches = Names.same(names.get(first + i), COLUMNS.get(i));
        }
        return matches ? first : names.size();
    }

    /**
     * The reading as it stands or, if the content is a rejects file, without the options that describe the original's
     * layout. So a job can be run again on its own rejects.
     */
    static Reading recognize(Content content, Reading reading) throws IOException {
        return mayBeLaidOutOtherwise(reading) ? recognize(content.peek(LONGEST_HEADER), reading) : reading;
    }

    static Reading recognize(Input input, Reading reading) {
        return mayBeLaidOutOtherwise(reading) ? recognize(input.peek(LONGEST_HEADER), reading) : reading;
    }

    private static boolean mayBeLaidOutOtherwise(Reading reading) {
        return reading.isSource() && reading.options().describesLayout();
    }

    private static Reading recognize(byte[] start, Reading reading) {
        Matcher header = Pattern.compile("[^\r\n\0]*(.)" + String.join("\\1", COLUMNS) + "[\r\n]")
                .matcher(new String(start, ISO_8859_1));
        return header.lookingAt()
                ? reading.with(reading.options().asWritten(header.group(1).charAt(0)))
                : reading;
    }

    /** Rows that have just been read from a rejects file, with their {@code reject_step} and {@code reject_reason}. */
    public static Batch reread(Batch read, TextVector steps, TextVector reasons) {
        Batch batch = new Batch(
                read.columns(),
                read.rows(),
                read.origin().rejected(new Origin.Rejections(steps, reasons)),
                read.endsChunk());
        for (int row = 0; read.hasErrors() && row < read.size(); row++) {
            RowError error = read.error(row);
            if (error != null) {
                batch.fail(row, error);
            }
        }
        keepBadRowsBad(reasons, batch);
        return batch;
    }

    /** A rejected row's surplus fields sit in its last column, where they would now pass for a value. */
    private static void keepBadRowsBad(TextVector reasons, Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (reasons.string(row).strip().equalsIgnoreCase(WRONG_FIELD_COUNT)) {
                batch.fail(
                        row,
                        wrongFieldCount(
                                () ->
                                        "the row was rejected for its wrong field count. Mend it, then clear its reject_reason."));
            }
        }
    }

    /** The error of a row that cannot be split into the table's columns. */
    public static RowError wrongFieldCount(Supplier<String> message) {
        return new RowError(RowError.Effect.BAD_ROW, null, WRONG_FIELD_COUNT, message);
    }
}
