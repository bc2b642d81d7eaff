package io.keyhit.spark.table;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;

import io.keyhit.job.TableSpec;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Reads Parquet files as one table. */
final class ParquetFiles {
    private static final String FILE = "keyhit_file";
    private static final String ABOVE = "keyhit_rows_above";
    private static final String ROW = "keyhit_row";

    private ParquetFiles() {}

    /** Spark takes the largest files first, so each row is given its number in the files' own order. */
    static FrameTable open(SparkSession spark, String name, List<String> files, TableSpec spec, boolean isReference) {
        Dataset<Row> rows = spark.read()
                .option("mergeSchema", true)
                .option("recursiveFileLookup", true)
                .parquet(files.stream().map(ParquetFiles::literal).toArray(String[]::new))
                .select(
                        col("*"),
                        col("_metadata.file_path").as(FILE),
                        col("_metadata.row_index").as(ROW));
        Map<String, Integer> order = new HashMap<>();
        files.forEach(file -> order.putIfAbsent(file, order.size()));
        List<Row> counts = new ArrayList<>(rows.groupBy(FILE).count().collectAsList());
        counts.sort(Comparator.comparing(
                count -> order.getOrDefault(new Path(URI.create(count.getString(0))).toString(), order.size())));
        List<Row> offsets = new ArrayList<>();
        long above = 0;
        for (Row count : counts) {
            offsets.add(RowFactory.create(count.getString(0), above));
            above += count.getLong(1);
        }
        Dataset<Row> numbered = rows.join(
                        broadcast(spark.createDataFrame(
                                offsets, StructType.fromDDL(FILE + " STRING, " + ABOVE + " BIGINT"))),
                        FILE)
                .withColumn(ROW, col(ROW).plus(col(ABOVE)).plus(1))
                .drop(FILE, ABOVE);
        return new FrameTable(name, isReference ? numbered.orderBy(ROW) : numbered, spec, isReference, true);
    }

    /** Spark takes each path for a pattern. */
    private static String literal(String file) {
        return file.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
    }
}
