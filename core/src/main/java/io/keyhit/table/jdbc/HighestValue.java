package io.keyhit.table.jdbc;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.RowError;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.value.Conversions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Asks a database for the highest number in a column, whatever {@code where} says. */
public final class HighestValue {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int FIRST_FETCH = 64;

    private HighestValue() {}

    /** Empty if the column has only NULLs. */
    public static Optional<BigDecimal> of(JdbcTable table, int position, Conversions conversions) {
        ResultChunks.Query query = query(table.relation(), position, conversions);
        Readers.Lease lease = table.relation().database().readers().lease(Readers.State.ANY);
        BigDecimal highest = null;
        try (ResultChunks result = new ResultChunks(table.name(), List.of(Type.NUMBER), CHUNK_BYTES, query, lease)) {
            for (Chunks.Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
                Batch batch = chunk.decode();
                NumberVector numbers = (NumberVector) batch.column(0);
                for (int row = 0; row < batch.size(); row++) {
                    RowError error = batch.error(row);
                    if (error != null) {
                        throw KeyhitException.data(
                                table.name() + " has a " + error.message().get());
                    }
                    if (!numbers.isNull(row)) {
                        highest = highest == null ? numbers.decimal(row) : highest.max(numbers.decimal(row));
                    }
                }
            }
        }
        return Optional.ofNullable(highest);
    }

    /** Text is read whole, since its MAX is not the highest number. */
    private static ResultChunks.Query query(SqlRelation relation, int position, Conversions conversions) {
        SqlColumn column = relation.columns().get(position);
        SqlDialect dialect = relation.database().dialect();
        String name = dialect.selected(column, relation.database().quote(column.name()));
        Sql sql = relation.isNestable()
                ? relation.selectFromAll(column.kind().type().isNumber() ? "MAX(" + name + ")" : name)
                : relation.asWritten();
        ResultChunks.Field field = new ResultChunks.Field(
                0,
                relation.isNestable() ? 1 : position + 1,
                column,
                dialect.reader(column),
                conversions.fromText(List.of(), Type.NUMBER, null));
        return new ResultChunks.Query(sql, List.of(field), FIRST_FETCH, 0);
    }
}
