package io.keyhit.pushdown;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.flow.Chunks;
import io.keyhit.step.Tally;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.value.Schema;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The source, read together with its matches. What the join adds travels in each batch's {@link Origin#joined}, until
 * the step whose place it has.
 *
 * <p>Under {@code on_multiple: all}, a row's further copies come from the start, and so pass the steps before their lookup
 * too. They count as added once they reach it, and not at all if they are dropped on the way.
 */
public final class JoinedSource implements Table {
    private final Join join;
    private final JdbcTable table;
    private final Tally tally;
    private final List<Sql> items = new ArrayList<>();
    private final List<SqlColumn> columns = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();
    private final AtomicLong copiesOnTheWay = new AtomicLong();

    // Under on_multiple: all, the indexes among the joined columns of a row's number, and of whether it is its first
    // copy.
    private int number = -1;
    private int first = -1;

    public JoinedSource(Join join, Tally tally) {
        this.join = join;
        this.table = join.source().table();
        this.tally = tally;
    }

    /** Selects a column as text, and returns its index among the joined ones. */
    int carryText(Value.Stored stored) {
        return carry(selected(stored.column(), stored.alias()), stored.column(), Type.UNTYPED);
    }

    private Sql selected(SqlColumn column, String alias) {
        return Sql.of(join.database().dialect().selected(column, alias));
    }

    int carryInteger(Sql value) {
        return carry(value, new SqlColumn("", SqlType.INTEGER, "bigint", Types.BIGINT, 0, 0, ""), Type.INTEGER);
    }

    private int carry(Sql item, SqlColumn column, Type type) {
        items.add(item);
        columns.add(column);
        types.add(type);
        return items.size() - 1;
    }

    /** Selects whether a row is the first of those that the links after this one make of it. */
    int carryIsFirstAfter(Link link) {
        return carryInteger(Clauses.flag(Join.isFirst(join.multiplyingAfter(link))));
    }

    /** The statement that is run. Its steps must have been made. */
    public Sql statement() {
        List<Link> multiplying = join.multiplying();
        if (!multiplying.isEmpty() && number < 0) {
            number = carryInteger(Sql.of(Join.ROW));
            first = carryInteger(Clauses.flag(Join.isFirst(multiplying)));
        }
        List<Sql> all = new ArrayList<>();
        for (int position : table.demanded()) {
            all.add(selected(
                    table.relation().columns().get(position), join.source().alias(position)));
        }
        all.addAll(items);
        return join.selectInOrder(all, List.of());
    }

    @Override
    public Chunks scan() {
        Chunks chunks = table.scan(statement(), columns, types);
        return lane -> {
            Chunks.Chunk chunk = chunks.next(lane);
            return chunk == null ? null : () -> split(chunk.decode());
        };
    }

    private Batch split(Batch wide) {
        int width = table.schema().size();
        Vector[] joined = Arrays.copyOfRange(wide.columns(), width, wide.columns().length);
        Origin read = wide.origin();
        Origin origin = new Origin(
                Arrays.copyOf(read.columns(), width),
                number < 0 ? read::readRowNumber : ((NumberVector) joined[number])::unscaled,
                read::place);
        if (first >= 0) {
            NumberVector isFirst = (NumberVector) joined[first];
            int copies = wide.rows().where(row -> isFirst.unscaled(row) == 0).count();
            copiesOnTheWay.addAndGet(copies);
            tally.add(Tally.Event.READ, -copies);
        }
        Batch batch = new Batch(Arrays.copyOf(wide.columns(), width), wide.rows(), origin.joinedWith(joined), true);
        for (int row = 0; row < wide.size() && wide.hasErrors(); row++) {
            RowError error = wide.error(row);
            if (error != null) {
                batch.fail(row, error);
            }
        }
        return batch;
    }

    /** Counts the copies that have reached the lookup that makes them. */
    void arrive(int copies) {
        copiesOnTheWay.addAndGet(-copies);
        tally.add(Tally.Event.ADDED, copies);
    }

    /** Call it after the last row. */
    void forgetDroppedCopies() {
        tally.add(Tally.Event.DROPPED, -copiesOnTheWay.getAndSet(0));
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public long estimatedRows() {
        return table.estimatedRows();
    }

    @Override
    public double progress() {
        return table.progress();
    }

    @Override
    public List<String> skipped() {
        return table.skipped();
    }

    @Override
    public void close() {
        table.close();
    }
}
