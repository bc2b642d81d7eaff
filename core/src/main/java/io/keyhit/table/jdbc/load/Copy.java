package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Selection;
import io.keyhit.error.KeyhitException;
import io.keyhit.table.file.CsvEncoder;
import io.keyhit.table.jdbc.SqlColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PSQLException;

/**
 * Inserts rows by PostgreSQL's COPY. The server's objections arrive only when a COPY ends, and name a line. So each has
 * a bounded number of lines, whose rows' numbers are kept until then.
 */
final class Copy implements Sink {
    private static final int MOST_LINES = 1 << 18;
    private static final int MOST_HELD_BYTES = 2 << 20;
    /** The server counts the line breaks in a value only once it has seen how a line ends. */
    private static final byte[] HEADER = {'\n'};

    private static final Pattern LINE = Pattern.compile("(?m)^COPY .*?, \\p{L}+ ([0-9]{1,9})\\b");

    private final Statements statements;
    private final List<SqlColumn> columns;
    private final String sql;
    private final Queue<CsvEncoder> encoders = new ConcurrentLinkedQueue<>();
    private @Nullable CopyIn copy;
    private long[] rowOfLine = new long[16];
    private int lines;

    Copy(Statements statements, String table, List<SqlColumn> columns) {
        this.statements = statements;
        this.columns = columns;
        this.sql = "COPY " + table + " (" + statements.list(columns) + ") FROM STDIN (FORMAT csv, HEADER)";
    }

    @Override
    public void write(Rows rows, Runnable turn) {
        Selection selected = rows.selected();
        CopyText text = new CopyText(rows, columns);
        CsvEncoder spare = encoders.poll();
        CsvEncoder encoder = spare == null ? new CsvEncoder((byte) ',', false) : spare;
        for (int from = 0, to; from < selected.count(); from = to) {
            to = encoder.append(text.columns(), selected, from, MOST_HELD_BYTES);
            turn.run();
            CopyIn open = copy == null ? begin() : copy;
            for (int i = from; i < to; i++) {
                addLines(text.lines(selected.row(i)), rows.numbers().applyAsLong(selected.row(i)));
            }
            try {
                open.writeToCopy(encoder.buffer(), 0, encoder.size());
            } catch (SQLException e) {
                throw failure(e);
            }
            encoder.clear();
            if (lines >= MOST_LINES) {
                finish();
            }
        }
        encoders.add(encoder);
    }

    private CopyIn begin() {
        statements.database().tell(sql);
        try {
            copy = statements
                    .session()
                    .connection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(sql);
            copy.writeToCopy(HEADER, 0, HEADER.length);
            lines = 0;
            addLines(1, 0);
            return requireNonNull(copy);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void addLines(int count, long row) {
        if (lines + count > rowOfLine.length) {
            rowOfLine = Arrays.copyOf(rowOfLine, 2 * (lines + count));
        }
        Arrays.fill(rowOfLine, lines, lines + count, row);
        lines += count;
    }

    @Override
    public void finish() {
        try {
            if (copy != null) {
                copy.endCopy();
                copy = null;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private KeyhitException failure(SQLException cause) {
        String context = cause instanceof PSQLException server && server.getServerErrorMessage() != null
                ? server.getServerErrorMessage().getWhere()
                : null;
        java.util.regex.Matcher found = LINE.matcher(context == null ? "" : context);
        int line = found.find() ? Integer.parseInt(found.group(1)) : 0;
        // The line is none that the user could look up.
        SQLException told = new SQLException(
                String.valueOf(cause.getMessage()).replaceFirst("(?s)\\s+\\S+: COPY .*", ""), cause.getSQLState());
        return statements.failure(sql, told, line > 0 && line <= lines ? rowOfLine[line - 1] : 0);
    }
}
