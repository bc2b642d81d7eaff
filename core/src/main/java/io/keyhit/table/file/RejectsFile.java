package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.job.FileOptions;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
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
     * The request as it stands or, if it is for a rejects file, without the options that describe the original's
     * layout. So a job can be run again on its own rejects.
     */
    static CsvTable.Request recognize(CsvTable.Request request) throws IOException {
        FileOptions options = request.options();
        if (!request.isSource() || !options.describesLayout()) {
            return request;
        }
        byte[] start = request.stream().readNBytes(LONGEST_HEADER);
        Matcher header = Pattern.compile("[^\r\n]*(.)" + String.join("\\1", COLUMNS) + "[\r\n]")
                .matcher(new String(start, ISO_8859_1));
        return new CsvTable.Request(
                request.name(),
                new SequenceInputStream(new ByteArrayInputStream(start), request.stream()),
                request.size(),
                header.lookingAt() ? options.asWritten(header.group(1).charAt(0)) : options,
                true,
                request.chunkBytes());
    }
}
