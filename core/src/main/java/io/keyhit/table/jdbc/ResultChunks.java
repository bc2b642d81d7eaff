package io.keyhit.table.jdbc;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.CutCharacter;
import io.keyhit.data.Limits;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.value.Conversion;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one query. They are fetched as text by the thread that takes a chunk, and parsed when it decodes it. */
final class ResultChunks implements Chunks {
    // Chunks start small, so that neither a result of one row nor one of very long rows takes more room than it needs.
    private static final int FIRST_ROWS = 16;
    private static final int MOST_ROWS = 2048;
    private static final int FETCH_BYTES = 4 << 20;
    private static final int MOST_FETCHED = 16_384;

    /**
     * A column of the table that is read.
     *
     * @param index its place in the result, from 1
     * @param conversion from its text to its type; null for text
     */
    record Field(
            int position,
            int index,
            SqlColumn column,
            ValueReader reader,
            @Nullable Conversion conversion) {}

    /**
     * What to read.
     *
     * @param firstFetch how many rows to ask for before their length is known
     * @param mostRows where to stop, or 0
     */
    record Query(Sql sql, List<Field> fields, int firstFetch, int mostRows) {}

    private final String name;
    private final List<Type> types;
    private final int chunkBytes;
    private final Query query;
    private final Readers.Lease lease;
    private @Nullable PreparedStatement statement;
    private @Nullable ResultSet result;
    private int capacity = FIRST_ROWS;
    private long rows;
    private long fetchedBytes;
    private boolean closed;

    /** Takes over the lease. The query is sent when the first chunk is asked for. */
    ResultChunks(String name, List<Type> types, int chunkBytes, Query query, Readers.Lease lease) {
        this.name = name;
        this.types = types;
        this.chunkBytes = chunkBytes;
        this.query = query;
        this.lease = lease;
    }

    @Override
    public @Nullable Chunk next(Lane lane) {
        return next();
    }

    /** Fetches all chunks, and closes the result. See {@link JdbcTable#fetch}. */
    List<Chunk> drain(long mostBytes) {
        try (ResultChunks result = this) {
            List<Chunk> chunks = new ArrayList<>();
            for (Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
                if (fetchedBytes > mostBytes) {
                    throw new MemoryBudget.Exceeded("the rows of " + name
                            + " for some keys do not fit in memory. Give the run more with --memory.");
                }
                chunks.add(chunk);
            }
            return chunks;
        }
    }

    @Nullable
    Chunk next() {
        try {
            return closed ? null : fetch(result == null ? execute() : result);
        } catch (SQLException e) {
            close();
            Database database = lease.session().database();
            // The mistakes in the job were found when the table was described.
            throw database.blame(e) == KeyhitException.Owner.JOB
                    ? KeyhitException.data(database.describe(query.sql().text(), e))
                    : database.failure(query.sql().text(), e);
        }
    }

    private ResultSet execute() throws SQLException {
        statement = lease.session().prepare(query.sql());
        lease.session().database().dialect().stream(
                statement, query.mostRows() > 0 ? Math.min(query.mostRows(), query.firstFetch()) : query.firstFetch());
        if (query.mostRows() > 0) {
            statement.setMaxRows(query.mostRows());
        }
        result = statement.executeQuery();
        return result;
    }

    private @Nullable Chunk fetch(ResultSet open) throws SQLException {
        List<Field> fields = query.fields();
        TextBuilder[] texts = new TextBuilder[fields.size()];
        Arrays.setAll(texts, field -> new TextBuilder(capacity));
        int count = 0;
        long bytes = 0;
        boolean more = true;
        while (count < capacity && bytes < chunkBytes && (more = open.next())) {
            for (int i = 0; i < texts.length; i++) {
                bytes += 1 + read(open, fields.get(i), texts[i], count);
            }
            count++;
        }
        if (!more) {
            close();
        } else if (open.getFetchSize() > 0 && query.mostRows() == 0) {
            open.setFetchSize((int) Math.max(1, Math.min(MOST_FETCHED, FETCH_BYTES / (bytes / count + 1))));
        }
        capacity = Math.min(MOST_ROWS, 8 * capacity);
        int size = count;
        long firstRow = rows + 1;
        rows += count;
        fetchedBytes += bytes + (long) count * texts.length * Long.BYTES;
        return count == 0 ? null : () -> decode(texts, size, firstRow);
    }

    /** Returns the value's length. */
    private int read(ResultSet open, Field field, TextBuilder text, int row) throws SQLException {
        try {
            if (!field.reader().read(open, field.index(), text)) {
                return 0;
            }
        } catch (CutCharacter e) {
            throw e.in(name, rows + row + 1, field.column().name());
        }
        if (text.length() > Limits.ROW_BYTES) {
            throw KeyhitException.data(name + ", row " + (rows + row + 1) + ": column "
                    + field.column().name() + " is past the limit of 64 MiB for a row.");
        }
        while (field.column().kind() == SqlType.CHAR
                && text.length() > 0
                && text.reserve(0)[text.position() - 1] == ' ') {
            text.moveTo(text.position() - 1);
        }
        int length = text.length();
        text.end(row);
        return length;
    }

    private Batch decode(TextBuilder[] texts, int size, long firstRow) {
        Vector[] asRead = Vectors.nulls(types, size);
        Vector[] typed = asRead.clone();
        Batch batch = new Batch(typed, Selection.all(size), new Origin(asRead, firstRow, row -> name), true);
        for (int i = 0; i < texts.length; i++) {
            Field field = query.fields().get(i);
            Vector values = texts[i].build();
            Vector converted = field.conversion() == null
                    ? values
                    : field.conversion()
                            .apply(
                                    values,
                                    batch.rows(),
                                    (row, problem) -> batch.fail(
                                            row,
                                            RowError.badValue(
                                                    field.column().name(),
                                                    explained(field, (TextVector) values, row, problem))));
            // Times and truths are spelled alike whichever database they come from.
            if (converted instanceof TimeVector || converted instanceof BooleanVector) {
                ((ValueVector) converted).setWritten(null);
            }
            typed[field.position()] = converted;
            asRead[field.position()] = batch.hasErrors() ? values : converted;
        }
        return batch;
    }

    private Supplier<String> explained(Field field, TextVector values, int row, Supplier<String> problem) {
        String misfit = lease.session().database().dialect().misfit(field.column(), values.string(row));
        return misfit == null ? problem : () -> values.describe(row) + " " + misfit;
    }

    /** Ends the result, and gives the session back. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (lease) {
                if (statement != null) {
                    statement.close();
                }
            } catch (SQLException e) {
                // If the session is broken, its next user finds out.
            }
        }
    }
}
