package io.keyhit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.Job;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parameters and the figures of a job on Spark. */
class SubmitTest {
    private final SparkSession spark = LocalSpark.session().newSession();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void writeSource() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id\n1\n2\n");
    }

    private int submit(String yaml, String... options) throws IOException {
        String job = Files.writeString(folder.resolve("job.yaml"), yaml).toString();
        String[] arguments = Stream.of(Stream.of(job), Stream.of(options), Stream.of("--stats", stats().toString()))
                .flatMap(words -> words)
                .toArray(String[]::new);
        return Main.run(arguments, () -> spark, new PrintWriter(err, true));
    }

    private Path stats() {
        return folder.resolve("stats.json");
    }

    @Test
    void theFiguresSayHowTheRunEndedAndCountOnlyWhatWasPublished() throws IOException {
        String job = "{source: {file: in.csv}, targets: [{file: a}, {file: b, when: id = 1}], expect: {min_rows: %d}}";
        assertThat(submit(job.formatted(2))).isZero();
        assertThat(stats()).content().contains("\"status\" : \"done\"", "\"rows_written\" : 3");
        assertThat(submit(job.formatted(3))).isEqualTo(1);
        assertThat(stats()).content().contains("\"exit\" : 1", "\"rows_read\" : 2", "\"rows_written\" : 0", "min_rows");
        assertThat(submit("source: [")).isEqualTo(2);
        assertThat(stats()).content().contains("\"exit\" : 2", "not valid YAML");
        assertThat(submit(job.formatted(2), "--nwo")).isEqualTo(2);
        assertThat(stats()).content().contains("--nwo");
    }

    @Test
    void aMalformedParameterIsNotShown() throws IOException {
        assertThat(submit("source: {file: in.csv}", "-p", "Tr0ub4dor")).isEqualTo(2);
        assertThat(submit("source: {file: in.csv}", "-p", "PW=horse", "Tr0ub4dor"))
                .isEqualTo(2);
        assertThat(err + Files.readString(stats())).contains("NAME=VALUE").doesNotContain("Tr0ub4dor");
    }

    @Test
    void aValueThatIsGivenBeatsTheEnvironmentThoughItIsNotDeclared() throws IOException {
        String job = "{source: {file: in.csv}, target: {file: '${PATH}'}}";
        new KeyhitSpark(spark).parameter("PATH", "given").run(Job.parse(job, folder));
        assertThat(folder.resolve("given")).isDirectory();
        Path file = Files.writeString(folder.resolve("night.par"), "$$PATH=from-file\n");
        assertThat(submit(job, "--param-file", file.toString())).isZero();
        assertThat(folder.resolve("from-file")).isDirectory();
    }
}
