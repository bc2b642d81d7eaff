package io.keyhit.spark.table;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Files that Keyhit's own readers read on the executors, as one table with their columns aligned by name. */
final class SourceFiles extends SpreadTable {
    private final SparkSession spark;
    private final Storage storage;
    private final List<SourceFile> files;
    private final Schema schema;

    SourceFiles(SparkSession spark, Storage storage, String name, List<SourceFile> files) {
        super(name);
        this.spark = spark;
        this.storage = storage;
        this.files = files;
        char decimalMark = files.get(0).options().decimalMark();
        try (Table first = files.get(0).whole().open(storage)) {
            List<Column> columns = new ArrayList<>();
            for (String column : first.schema().names()) {
                columns.add(column(column, Type.UNTYPED, decimalMark, null));
            }
            this.schema = first.schema().replacedBy(columns);
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isNumbered() {
        return true;
    }

    @Override
    public JavaRDD<Batch> batches(int mostRows) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        List<Cuts.Numbered> pieces = Cuts.of(context, storage, files, pieceBytes());
        Storage from = storage;
        List<String> names = schema.names();
        BitSet demanded = demanded();
        return context.parallelize(IntStream.range(0, pieces.size()).boxed().toList(), pieces.size())
                .flatMap(index -> {
                    Table table = pieces.get(index).piece().open(from);
                    Tasks.atEnd(table::close);
                    return aligned(table, names, demanded, pieces.get(index).rowsAbove());
                });
    }

    /** As Spark cuts its own files: a piece for each core, within its two settings. */
    private long pieceBytes() {
        long total = files.stream().mapToLong(SourceFile::size).sum();
        SQLConf conf = spark.sessionState().conf();
        long share = total / spark.sparkContext().defaultParallelism() + 1;
        return Math.min(conf.filesMaxPartitionBytes(), Math.max(conf.filesOpenCostInBytes(), share));
    }

    private static Iterator<Batch> aligned(Table table, List<String> names, BitSet demanded, long rowsAbove) {
        Schema own = table.schema();
        boolean isSame = own.names().equals(names);
        int[] positions = IntStream.range(0, names.size())
                .map(i -> isSame ? i : own.indexOf(names.get(i)))
                .toArray();
        if (own.size() != names.size()
                || IntStream.of(positions).filter(i -> i >= 0).distinct().count() < own.size()) {
            throw KeyhitException.data(
                    table.name() + " has the columns " + Wording.list(own.names()) + ", but the first file has "
                            + Wording.list(names) + ". On Spark, the files of a table must have the same columns.");
        }
        Scanning batches = new Scanning(table);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return batches.hasNext();
            }

            @Override
            public Batch next() {
                Batch read = batches.next();
                Origin origin = read.origin();
                Vector[] columns = read.columns(positions);
                for (int i = demanded.nextClearBit(0); i < columns.length; i = demanded.nextClearBit(i + 1)) {
                    columns[i] = Vectors.nulls(Type.TEXT, read.size());
                }
                Vector[] asRead = read.withColumns(origin.columns()).columns(positions);
                Batch batch =
                        new Batch(columns, read.rows(), origin.aligned(asRead, rowsAbove + origin.rowNumber(0)), true);
                for (int row = 0; read.hasErrors() && row < read.size(); row++) {
                    RowError error = read.error(row);
                    if (error != null) {
                        batch.fail(row, error);
                    }
                }
                return batch;
            }
        };
    }

    @Override
    List<Batch> readHead() {
        List<Batch> head = new ArrayList<>();
        BitSet all = new BitSet();
        all.set(0, schema.size());
        long rows = 0;
        for (int file = 0; file < files.size() && rows < Sample.ROWS; file++) {
            try (Table table = files.get(file).whole().open(storage)) {
                for (Iterator<Batch> batches = aligned(table, schema.names(), all, rows);
                        rows < Sample.ROWS && batches.hasNext(); ) {
                    Batch batch = batches.next();
                    Selection sound = batch.sound(batch.rows());
                    Vector[] columns = Vectors.copy(batch.columns(), schema.types(), sound);
                    String[] places = IntStream.range(0, batch.size())
                            .mapToObj(batch.origin()::place)
                            .toArray(String[]::new);
                    head.add(new Batch(columns, sound, new Origin(columns, rows + 1, row -> places[row]), true));
                    rows += batch.size();
                }
            }
        }
        return head;
    }
}
