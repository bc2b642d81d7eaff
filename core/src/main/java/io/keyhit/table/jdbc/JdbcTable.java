package io.keyhit.table.jdbc;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.flow.Chunks;
import io.keyhit.job.TypeSpec;
import io.keyhit.table.OrderItem;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import io.keyhit.value.Lineage;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table or a query in a database. Only the columns that have been demanded are selected. */
public final class JdbcTable implements Table {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int FIRST_FETCH = 64;
    private static final int FIRST_FETCH_BY_KEYS = 8192;

    /**
     * How to read a relation.
     *
     * @param declared the types that the job declares, by the column's {@link Names#key}
     * @param ordered whether the rows must come in the order of the query's ORDER BY
     * @param chunkBytes the size of a chunk, or 0 to choose it
     */
    public record Request(
            String name,
            Map<String, TypeSpec> declared,
            boolean ordered,
            boolean isSource,
            Conversions conversions,
            int chunkBytes) {}

    private final SqlRelation relation;
    private final Database database;
    private final Request request;
    private final List<SqlColumn> columns = new ArrayList<>();
    private final Schema schema;
    private final BitSet demanded = new BitSet();
    private final List<Sql> filters = new ArrayList<>();
    private final AtomicLong queries = new AtomicLong();
    private @Nullable Long estimatedRows;

    public JdbcTable(SqlRelation relation, Request request) {
        this.relation = relation;
        this.database = relation.database();
        this.request = request;
        Head head = new Head();
        List<Column> described = new ArrayList<>();
        for (SqlColumn column : relation.columns()) {
            int position = columns.size();
            TypeSpec declared = request.declared().get(Names.key(column.name()));
            boolean retyped = declared != null
                    && (declared.format() != null
                            || declared.type() != column.kind().type());
            columns.add(retyped ? column.as(SqlType.UNTYPED) : column);
            Type type = columns.get(position).kind().type();
            List<Sample> samples = type == Type.UNTYPED ? List.of(head.sample(position)) : List.of();
            described.add(new Column(
                    column.name(), type, samples, new Lineage(() -> demanded.set(position), type == Type.TEXT)));
        }
        this.schema = new Schema(described);
    }

    /** The first rows of the untyped columns, which are fetched only if a type has to be inferred. */
    private final class Head implements Sample.Head {
        private final BitSet untyped = new BitSet();
        private final List<Sample> samples = new ArrayList<>();
        private @Nullable List<Batch> batches;

        Sample sample(int position) {
            untyped.set(position);
            samples.add(new Sample(this, position, columns.get(position).name(), '.'));
            return samples.get(samples.size() - 1);
        }

        @Override
        public @Nullable Batch batch(int index) {
            if (batches == null) {
                batches = first(untyped, Sample.ROWS);
            }
            return index < batches.size() ? batches.get(index) : null;
        }

        @Override
        public List<Sample> samples() {
            return samples;
        }
    }

    private List<Batch> first(BitSet wanted, int rows) {
        List<Batch> batches = new ArrayList<>();
        drain(chunks(query(wanted, List.of(), FIRST_FETCH, rows), Readers.State.ANY))
                .forEach(chunk -> batches.add(chunk.decode()));
        return batches;
    }

    public SqlRelation relation() {
        return relation;
    }

    /** The column at a position, which is untyped if the job declares another type for it. */
    public SqlColumn column(int position) {
        return columns.get(position);
    }

    /** Leaves out the rows that fail a condition, from now on. */
    public void restrict(Sql condition) {
        filters.add(condition);
    }

    /** Whether conditions can be added to its query. */
    public boolean isRestrictable() {
        return !relation.standsAlone(request.ordered()) && !(request.ordered() && relation.isOrdered());
    }

    @Override
    public Chunks scan() {
        return scan(Sql.EMPTY, request.isSource() ? Readers.State.SOURCE : Readers.State.ANY);
    }

    /** The rows that also meet a condition, which may be empty. */
    public Chunks scan(Sql condition, Readers.State state) {
        queries.incrementAndGet();
        return chunks(query(demanded, with(condition), FIRST_FETCH, 0), state);
    }

    /**
     * Its rows in the order of its query's ORDER BY or else, where no collation could differ from Keyhit's, of the columns at
     * some positions. A position is -1 for a key that is no plain column.
     */
    public Chunks scanSorted(List<Integer> keys) {
        queries.incrementAndGet();

        boolean sorts = !relation.isOrdered()
                && relation.isNestable()
                && keys.stream()
                        .allMatch(key ->
                                key >= 0 && columns.get(key).kind().type().isNumber());
        String order = !sorts
                ? ""
                : keys.stream()
                        .map(key -> database.quote(columns.get(key).name()))
                        .collect(Collectors.joining(", ", " ORDER BY ", ""));
        return chunks(query(demanded, filters, relation.isOrdered(), order, FIRST_FETCH, 0), Readers.State.ANY);
    }

    /** The rows that {@link #scan()} would give, for a look that is not counted among its queries. */
    public Chunks peek() {
        return chunks(query(demanded, filters, FIRST_FETCH, 0), Readers.State.ANY);
    }

    /** What each row that is read meets: its {@code where} and what it has been restricted to. It may be empty. */
    public Sql condition() {
        return relation.whereAnd(filters);
    }

    @Override
    public synchronized long estimatedRows() {
        if (estimatedRows == null) {
            estimatedRows = RowEstimates.of(relation, filters);
        }
        return estimatedRows;
    }

    /** The positions of the columns that are selected. */
    public List<Integer> demanded() {
        return demanded.stream().boxed().toList();
    }

    /** Its rows from a statement that selects those columns and then further ones, which follow its own in each batch. */
    public Chunks scan(Sql statement, List<SqlColumn> further, List<Type> furtherTypes) {
        List<ResultChunks.Field> fields = new ArrayList<>();
        List<Type> types = schema.types();
        for (int position : demanded()) {
            fields.add(field(position, 1 + fields.size(), relation.columns().get(position), types.get(position)));
        }
        for (int i = 0; i < further.size(); i++) {
            fields.add(field(types.size(), 1 + fields.size(), further.get(i), furtherTypes.get(i)));
            types.add(furtherTypes.get(i));
        }
        return chunks(new ResultChunks.Query(statement, fields, FIRST_FETCH, 0), types, Readers.State.ANY);
    }

    /**
     * The rows that also meet a condition, which should be few: they are fetched before this returns.
     *
     * @throws MemoryBudget.Exceeded if they take more than {@code mostBytes}
     */
    public Chunks fetch(Sql condition, Readers.State state, long mostBytes) {
        queries.incrementAndGet();
        return listed(chunks(query(demanded, with(condition), FIRST_FETCH_BY_KEYS, 0), state)
                .drain(mostBytes));
    }

    /** At most that many of the rows that meet a condition. This is not counted among its queries. */
    public Chunks sample(Sql condition, int mostRows, Readers.State state) {
        return listed(drain(chunks(query(demanded, with(condition), mostRows, mostRows), state)));
    }

    private static Chunks listed(List<Chunks.Chunk> chunks) {
        Iterator<Chunks.Chunk> fetched = chunks.iterator();
        return lane -> fetched.hasNext() ? fetched.next() : null;
    }

    /** The statement that reads the rows that meet a condition, which may be empty. */
    public Sql statement(Sql condition) {
        return query(demanded, with(condition), 0, 0).sql();
    }

    private List<Sql> with(Sql condition) {
        List<Sql> conditions = new ArrayList<>(filters);
        conditions.add(condition);
        return conditions;
    }

    private static List<Chunks.Chunk> drain(ResultChunks result) {
        return result.drain(Long.MAX_VALUE);
    }

    private ResultChunks chunks(ResultChunks.Query query, Readers.State state) {
        return chunks(query, schema.types(), state);
    }

    private ResultChunks chunks(ResultChunks.Query query, List<Type> types, Readers.State state) {
        return new ResultChunks(
                name(),
                types,
                request.chunkBytes() > 0 ? request.chunkBytes() : CHUNK_BYTES,
                query,
                database.readers().lease(state));
    }

    private ResultChunks.Query query(BitSet wanted, List<Sql> conditions, int firstFetch, int mostRows) {
        return query(wanted, conditions, request.ordered(), "", firstFetch, mostRows);
    }

    private ResultChunks.Query query(
            BitSet wanted, List<Sql> conditions, boolean ordered, String orderBy, int firstFetch, int mostRows) {
        boolean alone = relation.standsAlone(ordered);
        List<ResultChunks.Field> fields = new ArrayList<>();
        StringJoiner list = new StringJoiner(", ").setEmptyValue("1");
        for (int position = wanted.nextSetBit(0); position >= 0; position = wanted.nextSetBit(position + 1)) {
            SqlColumn stored = relation.columns().get(position);
            Type type = columns.get(position).kind().type();
            fields.add(field(position, 1 + (alone ? position : fields.size()), stored, type));
            list.add(database.dialect().selected(stored, database.quote(stored.name())));
        }
        Sql sql = alone
                ? relation.asWritten()
                : relation.select(list.toString(), conditions, ordered)
                        .plus(orderBy + database.dialect().readOnlyClause());
        return new ResultChunks.Query(sql, fields, firstFetch, mostRows);
    }

    private ResultChunks.Field field(int position, int index, SqlColumn stored, Type type) {
        Conversion conversion = type.isText() ? null : request.conversions().fromText(List.of(), type, null);
        return new ResultChunks.Field(
                position, index, stored, database.dialect().reader(stored), conversion);
    }

    /** Asks whether it has any row that meets its {@code where}. */
    public boolean hasRows() {
        return !first(new BitSet(), 1).isEmpty();
    }

    /** How many statements have been sent to fetch its rows. */
    public long queries() {
        return queries.get();
    }

    @Override
    public String name() {
        return request.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public @Nullable List<OrderItem> valueOrder() {
        return relation.orderItems();
    }

    /** Its sessions are the database's to close. */
    @Override
    public void close() {}
}
