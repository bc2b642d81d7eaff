package io.keyhit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Figures;
import io.keyhit.Job;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeJobTest {
    private final SparkSession spark = LocalSpark.session().newSession();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private Job job(String yaml) {
        return Job.parse(yaml, folder);
    }

    private int submit(String yaml, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.add(Files.writeString(folder.resolve("job.yaml"), yaml).toString());
        return Main.run(arguments.toArray(String[]::new), () -> spark, new PrintWriter(err, true));
    }

    private List<String> entries() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 64, 501})
    void aFileGivesTheSameRowsAndNumbersWhereverItIsCut(int pieceBytes) throws IOException {
        Random random = new Random(pieceBytes);
        String[] notes = {
            "plain", "\"two\nlines\"", "\"\"\"\r\n1,looks like a row\r\n\"", "5\" disk", "\uFEFFmark", "one,too many"
        };
        StringBuilder text = new StringBuilder("\uFEFFA title\nid,note\n");
        for (int row = 0; row < 10 + pieceBytes / 2; row++) {
            text.append(row)
                    .append(',')
                    .append(row < 8 ? notes[0] : notes[random.nextInt(notes.length)])
                    .append(random.nextInt(5) == 0 ? "\r\n\n" : "\n");
        }
        Files.writeString(folder.resolve("in.csv"), text);
        String yaml =
                "{source: {file: in.csv}, on_bad_row: reject, target: {file: %1$s.jsonl}, rejects: {file: %1$s-rejects.jsonl}}";
        job(yaml.formatted("local")).run();

        spark.conf().set("spark.sql.files.maxPartitionBytes", pieceBytes);
        new KeyhitSpark(spark).run(job(yaml.formatted("spark")));
        assertThat(folder.resolve("spark.jsonl").toFile().list()).hasSizeGreaterThan(2);
        assertThat(LocalSpark.lines(folder.resolve("spark.jsonl"), false))
                .isEqualTo(LocalSpark.lines(folder.resolve("local.jsonl")));
        assertThat(LocalSpark.lines(folder.resolve("spark-rejects.jsonl"), false))
                .isEqualTo(LocalSpark.lines(folder.resolve("local-rejects.jsonl")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "csv.zst", "jsonl", "xlsx", "parquet"})
    void whatOneJobWritesTheNextReadsOnEitherSide(String extension) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,name\n007,Zoë\n");
        Files.writeString(folder.resolve("b.csv"), "name;id\nBo, Lee;8\n");
        KeyhitSpark keyhit = new KeyhitSpark(spark);
        keyhit.run(job("{source: {file: [a.csv, b.csv]}, target: {file: rows.%s}}".formatted(extension)));
        for (String partitioning : List.of("entire", "hash")) {
            Figures figures = keyhit.run(job("""
                source: {file: rows.%1$s}
                lookups: {again: {file: rows.%1$s, match: id, partitioning: %2$s}}
                target: {file: out.csv}
                """.formatted(extension, partitioning)));
            assertThat(figures.rowsWritten()).isEqualTo(2);
            assertThat(LocalSpark.lines(folder.resolve("out.csv"), true))
                    .containsExactly("007,ZoÃ«,ZoÃ«", "8,\"Bo, Lee\",\"Bo, Lee\"", "id,name,again_name");
        }
    }

    @Test
    void aFailedRunLeavesTheOldRowsAndNothingElse() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n2\n");
        Files.writeString(folder.resolve("names.csv"), "id,name\n1,one\n");
        String yaml =
                "{source: {file: in.csv}, lookups: {name: {file: names.csv, match: id, on_miss: %s}}, target: {file: out}}";
        assertThat(submit(yaml.formatted("drop"))).isZero();
        assertThat(submit(
                        yaml.formatted("fail"),
                        "--stats",
                        folder.resolve("stats.json").toString()))
                .isEqualTo(1);

        assertThat(err.toString())
                .contains("2 rows read, 1 written")
                .contains("error: in.csv line 3, row 2: lookup name")
                .doesNotContain("\tat ");
        assertThat(LocalSpark.lines(folder.resolve("out"), true)).containsExactly("1,one", "id,name");
        assertThat(entries()).containsExactlyInAnyOrder("in.csv", "names.csv", "job.yaml", "out", "stats.json");
    }

    @Test
    void aNameThatPromisesAnotherFormatGetsAWarning() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Figures figures = new KeyhitSpark(spark).run(job("{source: {file: in.csv}, target: {file: out.xls}}"));
        assertThat(figures.warnings()).singleElement().asString().startsWith("out.xls is written as plain csv");
    }

    @Test
    void aTargetNamedJsonNeedsAFormat() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        assertThatThrownBy(() -> new KeyhitSpark(spark).run(job("{source: {file: in.csv}, target: {file: out.json}}")))
                .hasMessageContaining("out.json is named for a JSON array");
        new KeyhitSpark(spark).run(job("{source: {file: in.csv}, target: {file: out.json, format: jsonl}}"));
        assertThat(LocalSpark.lines(folder.resolve("out.json"), false)).containsExactly("{\"id\":\"1\"}");
    }

    @Test
    void aReadOnlyFileIsNeverReplaced() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Path out = Files.writeString(folder.resolve("out.csv"), "kept");
        assertThat(out.toFile().setReadOnly()).isTrue();
        assertThatThrownBy(() -> new KeyhitSpark(spark).run(job("{source: {file: in.csv}, target: {file: out.csv}}")))
                .hasMessageContaining("out.csv is read-only");
        assertThat(out).hasContent("kept");
    }

    @Test
    void aFolderOfOtherFilesIsNeverReplaced() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Path precious =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("notes.txt"), "keep");
        assertThat(submit("{source: {file: in.csv}, target: {file: out}}")).isEqualTo(2);
        assertThat(submit("{source: {file: in.csv}, target: {file: .}}")).isEqualTo(2);
        assertThat(submit("{source: {file: in.csv}, target: {file: job.yaml}}")).isEqualTo(2);
        assertThat(err.toString()).contains("holds notes.txt", "also an input");
        assertThat(precious).hasContent("keep");
    }

    @Test
    void noFileIsPassedOverInSilence() throws IOException {
        Files.writeString(folder.resolve("_a.csv"), "id\n1\n");
        Files.writeString(folder.resolve("b.csv"), "id\n2\n");
        KeyhitSpark keyhit = new KeyhitSpark(spark);
        assertThat(keyhit.run(job("{source: {file: '*.csv'}, target: {file: out}}"))
                        .rowsRead())
                .isEqualTo(2);

        Files.writeString(folder.resolve("_c.parquet"), "not Parquet");
        Files.writeString(folder.resolve("d.parquet"), "not Parquet");
        assertThatThrownBy(() -> keyhit.run(job("{source: {file: '*.parquet'}, target: {file: out}}")))
                .hasMessageContaining("starts with _");
        assertThatThrownBy(() -> keyhit.run(job("{source: {file: d.parquet}, target: {file: out}}")))
                .hasMessageContaining("d.parquet");
    }

    @Test
    void theFilesOfADataFrameAreInputsToo() {
        String rows = folder.resolve("my rows.parquet").toString();
        spark.range(3).write().parquet(rows);
        Job job = job("target: {file: my rows.parquet}")
                .source(KeyhitSpark.table(spark.read().parquet(rows)));
        assertThatThrownBy(() -> new KeyhitSpark(spark).run(job)).hasMessageContaining("also an input");
    }

    @Test
    void allOutputsSeeTheSameRowsOfASourceThatChanges() throws IOException {
        Job job = job("targets: [{file: a.csv}, {file: b.parquet}]")
                .source(KeyhitSpark.table(spark.range(3).selectExpr("reflect('java.util.UUID', 'randomUUID') AS id")));
        new KeyhitSpark(spark).run(job);
        assertThat(spark.read().parquet(folder.resolve("b.parquet").toString()).collectAsList().stream()
                        .map(row -> row.getString(0)))
                .hasSize(3)
                .isSubsetOf(LocalSpark.lines(folder.resolve("a.csv"), true));
    }

    @Test
    void rowsAreRejectedBeforeAnAggregateAndLookedUpAfterIt() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id,a,b,c\n1,x,y,z\n1,x,y,z\n2,x\n");
        Files.writeString(folder.resolve("names.csv"), "id,name\n1,one\n");
        new KeyhitSpark(spark).run(job("""
            source: {file: in.csv}
            lookups: {name: {file: names.csv, match: id, partitioning: hash}}
            steps: [{aggregate: {by: id, values: {n: COUNT(*)}}}, {lookup: name}]
            on_bad_row: reject
            target: {file: out}
            rejects: {file: bad}
            """));
        assertThat(LocalSpark.lines(folder.resolve("out"), true)).containsExactly("1,2,one", "id,n,name");
        assertThat(LocalSpark.lines(folder.resolve("bad"), true)).contains("2,x,,,3,source,wrong field count");
    }

    @Test
    void theDriverReadsADatabaseReference() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        assertThat(submit("""
            parameters: {WORD: }
            connections: {db: {url: "jdbc:sqlite::memory:"}}
            source: {file: in.csv}
            lookups: {name: {connection: db, query: "SELECT '1' AS id, $$WORD AS name", match: id}}
            target: {file: out}
            """, "-p", "WORD=one")).as(err.toString()).isZero();
        assertThat(LocalSpark.lines(folder.resolve("out"), true)).containsExactly("1,one", "id,name");
    }
}
