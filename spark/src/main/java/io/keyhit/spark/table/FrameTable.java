package io.keyhit.spark.table;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.TableSpec;
import io.keyhit.spark.rows.Batcher;
import io.keyhit.spark.rows.SparkColumn;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;

/** A DataFrame as a table. */
public final class FrameTable extends SpreadTable {
    private static final int ROWS_A_BATCH = 1024;

    /** Where a declaration names a DataFrame. */
    public record Opener(Dataset<Row> frame) implements Function<Conversions, Table> {
        @Override
        public Table apply(Conversions conversions) {
            throw KeyhitException.job(
                    "a DataFrame can only be read on Spark. Give the job or the lookup to KeyhitSpark.");
        }
    }

    /** With columns named by their positions, since Spark and Keyhit do not read names alike. */
    private Dataset<Row> frame;

    private final StructField[] fields;
    private final List<SparkColumn> columns = new ArrayList<>();
    private final Schema schema;
    private final boolean isReference;
    private final boolean isNumbered;

    /** The rows of a program's DataFrame. */
    public FrameTable(String name, Dataset<Row> frame, TableSpec spec, boolean isReference) {
        this(name, frame, spec, isReference, false);
    }

    /** A file's last column is the number of each row, and its strings are text unless the job declares their type. */
    FrameTable(String name, Dataset<Row> frame, TableSpec spec, boolean isReference, boolean isFile) {
        super(name);
        if (frame.isStreaming()) {
            throw KeyhitException.job(name + " is a stream. Register the lookup as a function, or use foreachBatch.");
        }
        StructField[] all = frame.schema().fields();
        this.frame = frame.toDF(
                IntStream.range(0, all.length).mapToObj(FrameTable::nameOf).toArray(String[]::new));
        this.fields = Arrays.copyOf(all, all.length - (isFile ? 1 : 0));
        this.isReference = isReference;
        this.isNumbered = isFile;
        List<Column> described = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (StructField field : fields) {
            if (!names.add(Names.key(field.name()))) {
                throw KeyhitException.job("two columns of " + name + " are named " + field.name() + ". Rename one.");
            }
            SparkColumn column = new SparkColumn(field);
            columns.add(column);
            boolean isDeclared = isDeclared(field, column.type(), spec);
            boolean isText = isFile && column.type() == Type.UNTYPED && !isDeclared;
            described.add(column(field.name(), isText ? Type.TEXT : column.type(), '.', column));
        }
        this.schema = new Schema(described);
    }

    private static String nameOf(int position) {
        return "c" + position;
    }

    private static boolean isDeclared(StructField field, Type own, TableSpec spec) {
        for (TableSpec.DeclaredType declared : spec.types()) {
            if (Names.same(declared.column().value(), field.name())) {
                Type type = declared.type().type();
                boolean fits = own == type
                        || (own == Type.INTEGER && type == Type.NUMBER)
                        || (own == Type.INSTANT && type == Type.TIMESTAMP);
                if (own != Type.UNTYPED && !fits) {
                    throw declared.column()
                            .place()
                            .mistake("on Spark, types is for strings, and " + field.name() + " has the type "
                                    + field.dataType().simpleString() + ". Convert it in a derive step.");
                }
                return true;
            }
        }
        return false;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isNumbered() {
        return isNumbered;
    }

    /** Where its columns are in rows that have just the wanted ones. A cache keeps no value that cannot be compared. */
    public List<Batcher.Field> fields(IntPredicate wanted) {
        List<Batcher.Field> described = new ArrayList<>();
        for (int i = 0, next = 0; i < fields.length; i++) {
            boolean strict = columns.get(i).isUsed()
                    || (isReference && columns.get(i).type().isNumber());
            described.add(
                    new Batcher.Field(fields[i].name(), fields[i].dataType(), wanted.test(i) ? next++ : -1, strict));
        }
        return described;
    }

    /** The wanted columns, then the row's number if there is one. */
    private Dataset<Row> select(IntPredicate wanted) {
        return frame.selectExpr(IntStream.range(0, frame.columns().length)
                .filter(i -> i == fields.length || wanted.test(i))
                .mapToObj(FrameTable::nameOf)
                .toArray(String[]::new));
    }

    @Override
    public void holdRows() {
        if (!isNumbered) {
            frame = Tasks.await(frame::localCheckpoint);
        }
    }

    @Override
    public JavaRDD<Batch> batches(int mostRows) {
        IntPredicate wanted = demanded()::get;
        Dataset<Row> selected = select(wanted);
        List<Batcher.Field> read = fields(wanted);
        int numberField = isNumbered ? selected.columns().length - 1 : -1;
        String name = name();
        return selected.queryExecution()
                .toRdd()
                .toJavaRDD()
                .mapPartitions(rows -> new Batcher(read, numberField, place(name, numberField >= 0))
                        .all(rows, Math.min(mostRows, ROWS_A_BATCH)));
    }

    @Override
    List<Batch> readHead() {
        IntPredicate untyped = i -> schema.column(i).type() == Type.UNTYPED;
        Dataset<Row> first =
                isNumbered ? select(untyped).where(nameOf(fields.length) + " <= " + Sample.ROWS) : select(untyped);
        InternalRow[] rows =
                first.limit(Sample.ROWS).queryExecution().executedPlan().executeCollect();
        List<Batch> head = new ArrayList<>();
        new Batcher(fields(untyped), -1, name())
                .all(List.of(rows).iterator(), ROWS_A_BATCH)
                .forEachRemaining(head::add);
        return head;
    }
}
