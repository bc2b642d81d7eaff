package io.keyhit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Figures;
import io.keyhit.Job;
import io.keyhit.Lookup;
import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataFrameTest {
    private final SparkSession spark = LocalSpark.session();
    private final KeyhitSpark keyhit = new KeyhitSpark(spark);

    private Dataset<Row> values(String rows, String columns) {
        return spark.sql("SELECT * FROM VALUES " + rows + " AS t(" + columns + ")");
    }

    private static List<String> rowsOf(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(Row::toString).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"entire", "hash"})
    void valuesOfEveryTypePassThroughBothSides(String partitioning) {
        Dataset<Row> all = spark.sql("""
            SELECT 1 AS id, '' AS blank, ' 007' AS text, true AS yes, 7Y AS tiny, 7S AS small, 9223372036854775807 AS big,
              0.1D AS fraction, 1.0E300D AS huge, -0.0D AS zero, 0.1F AS single, 1.50 AS price,
              CAST(12345678901234567890.5 AS DECIMAL(38, 10)) AS wide, DATE '1500-01-02' AS day,
              TIMESTAMP_NTZ '1969-12-31 23:59:59.999999' AS local, TIMESTAMP '2024-03-31 02:30:00+01' AS instant,
              array(1, NULL) AS list, map('a', 1) AS pairs, named_struct('x', 'y') AS nested, X'00FF' AS bytes,
              CAST(NULL AS INT) AS nothing
            """);
        Dataset<Row> incoming = all.selectExpr("*", "double('NaN') AS nan");
        Lookup lookup = Lookup.in(KeyhitSpark.table(all)).match("id").with("partitioning", partitioning);
        try (Enriched enriched = keyhit.lookup(incoming, lookup)) {
            Dataset<Row> expected = incoming.crossJoin(all.drop("id"));
            assertThat(Stream.of(enriched.rows().schema().fields())
                            .map(field -> field.dataType().simpleString()))
                    .containsExactlyElementsOf(Stream.of(expected.schema().fields())
                            .map(field -> field.dataType().simpleString())
                            .toList());
            assertThat(enriched.rows().toDF(expected.columns()).toJSON().collectAsList())
                    .isEqualTo(expected.toJSON().collectAsList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"entire", "hash"})
    void keysMeetByKeyhitsRulesAndTheFirstInTheReferenceWins(String partitioning) {
        Dataset<Row> streets = spark.range(0, 5000, 1, 4)
                .selectExpr("concat('Straße ', id % 50) AS street", "id % 50 * 1.0 AS zone", "id AS n");
        Dataset<Row> incoming = spark.range(0, 60, 1, 3).selectExpr("concat(' STRASSE ', id) AS street", "id AS zone");
        Lookup lookup = Lookup.in(KeyhitSpark.table(streets))
                .match("street", "zone")
                .ignoreCase()
                .onMiss("reject")
                .with("partitioning", partitioning);
        try (Enriched enriched = keyhit.lookup(incoming, lookup)) {
            assertThat(enriched.rows().where("n = zone").count()).isEqualTo(50);
            assertThat(rowsOf(enriched.rejects())).hasSize(10).contains("[ STRASSE 55,55,reference,miss]");
            Figures figures = enriched.figures();
            assertThat(List.of(figures.rowsRead(), figures.rowsWritten(), figures.rowsRejected()))
                    .containsExactly(60L, 50L, 10L);
            assertThat(figures.lookups().get("reference").referenceRows()).isEqualTo(5000);
            assertThat(figures.warnings()).singleElement().asString().contains("50 rows had several matches");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"entire", "hash"})
    void aRetriedTaskIsCountedOnce(String partitioning) {
        Lookup even = Lookup.in(KeyhitSpark.table(spark.range(0, 10_000, 2).selectExpr("id", "id AS twin")))
                .match("id")
                .with("partitioning", partitioning);
        try (Enriched enriched = keyhit.lookup(spark.range(0, 10_000, 1, 4).toDF(), even)) {
            List<Integer> attempts = enriched.rows()
                    .javaRDD()
                    .mapPartitions(rows -> {
                        rows.forEachRemaining(row -> {});
                        if (TaskContext.get().attemptNumber() == 0) {
                            throw new IOException("the first attempt fails after its last row");
                        }
                        return List.of(TaskContext.get().attemptNumber()).iterator();
                    })
                    .collect();
            assertThat(attempts).containsOnly(1);
            assertThat(enriched.rows().coalesce(1).union(enriched.rows()).count())
                    .isEqualTo(20_000);
            Figures.OfLookup figures = enriched.figures().lookups().get("reference");
            assertThat(List.of(figures.probes(), figures.hits(), figures.misses()))
                    .containsExactly(10_000L, 5000L, 5000L);
        }
    }

    @Test
    void aTypeIsInferredOnceForAllPartitions() {
        Dataset<Row> bands = values("('1', '9', 'low'), ('10', '99', 'high')", "low, high, band");
        Dataset<Row> amounts = values("('5'), ('50'), ('500')", "amount").repartition(3);
        try (Enriched enriched =
                keyhit.lookup(amounts, bands, "{match: amount BETWEEN low AND high, default: {band: none}}")) {
            assertThat(rowsOf(enriched.rows())).containsExactlyInAnyOrder("[5,low]", "[50,high]", "[500,none]");
        }
    }

    @Test
    void aDateAfterTheSampleIsCheckedInItsPartition() {
        Dataset<Row> rates = values("('2024-01-31', 'found')", "day, rate");
        Dataset<Row> days =
                spark.range(0, 10_002, 1, 2).selectExpr("IF(id < 10001, '2024-01-30', '31/01/2024') AS day");
        try (Enriched enriched = keyhit.lookup(days, rates, "{match: day, on_miss: drop}")) {
            assertThat(rowsOf(enriched.rows())).containsExactly("[31/01/2024,found]");
        }
    }

    @Test
    void aJobsStepsApplyToADataFrame() {
        Job job = Job.parse("""
            parameters: {FACTOR: 1}
            steps:
              - derive: {amount: id * $$FACTOR, parity: "MOD(id, 2)"}
              - aggregate: {by: parity, values: {total: SUM(amount)}}
            """, Path.of(""));
        try (Enriched enriched =
                keyhit.parameter("FACTOR", 2).apply(spark.range(0, 10, 1, 3).toDF(), job)) {
            assertThat(rowsOf(enriched.rows())).containsExactlyInAnyOrder("[0,40]", "[1,50]");
        }
    }

    @Test
    void aFunctionGivesAColumnOrAStruct() {
        Dataset<Row> names = values("(1L, 'one', 'I'), (2L, 'two', 'II')", "id, word, roman");
        try (LookupFunction word = keyhit.register("word_of", "id BIGINT", names, "{match: id, return: word}");
                LookupFunction both = keyhit.register("names_of", "id BIGINT", names, "match: id")) {
            assertThat(List.of(word, both)).doesNotContainNull();
            assertThat(
                            rowsOf(
                                    spark.sql(
                                            "SELECT word_of(id), names_of(id).roman FROM range(1, 4, 1, 2) WHERE word_of(id) IS DISTINCT FROM 'two'")))
                    .containsExactly("[one,I]", "[null,null]");
            assertThatThrownBy(() -> spark.sql("SELECT word_of(1, 2)")).hasMessageContaining("takes 1 argument");
            assertThatThrownBy(() -> spark.sql("SELECT word_of(1.5)")).hasMessageContaining("up cast");
        }
        assertThat(spark.catalog().functionExists("word_of")).isFalse();
        assertThatThrownBy(() -> keyhit.register("f", "id BIGINT", names, "{match: id, on_miss: drop}"))
                .hasMessageContaining("one value for each row");
    }

    @Test
    void aColumnThatKeyhitCannotCompareIsRefusedOnlyWhereItIsUsed() {
        Dataset<Row> lists = spark.sql("SELECT array(1) AS id, 1 AS n");
        assertThatThrownBy(() -> keyhit.lookup(lists, lists, "match: id"))
                .isInstanceOf(KeyhitException.class)
                .hasMessageContaining("array<int>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "steps: {sequence: {column: n}}",
                "steps: {sort: id}",
                "steps: {derive: {before: PREVIOUS(id)}}",
                "steps: {aggregate: {values: {one: FIRST(id)}}}",
                "lookups: {d: {file: d.csv, match: id, dynamic: {set: id}}}"
            })
    void whatDependsOnOrderIsRefused(String yaml) {
        assertThatThrownBy(() -> keyhit.apply(spark.range(3).toDF(), Job.parse(yaml, Path.of(""))))
                .isInstanceOf(KeyhitException.class)
                .hasMessageContaining("the job line 1")
                .hasMessageContaining("depends on the order of rows");
    }
}
