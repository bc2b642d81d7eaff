package io.keyhit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Job;
import io.keyhit.Table;
import io.keyhit.Target;
import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the files of other writers, which {@code parquet/make.py} makes, and the same files with damage. */
class ParquetTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "snappy-dictionary",
                "none-plain",
                "gzip-v2-pages",
                "zstd-checksums",
                "brotli-int96",
                "lz4-deltas",
                "duckdb",
                "duckdb-v2"
            })
    void readsEveryCodecAndEncoding(String name) throws IOException {
        Files.write(folder.resolve("in.parquet"), resource(name + ".parquet"));
        assertThat(convert("in.parquet", "out.csv")).hasBinaryContent(resource("rows.csv"));
    }

    @Test
    void readsLz4WithoutHadoopsFrames() throws IOException {
        Files.write(folder.resolve("in.parquet"), resource("lz4-bare.parquet"));
        assertThat(convert("in.parquet", "out.csv")).hasContent("a\n1\n2\n3");
    }

    @Test
    void readsWhatItWrote() throws IOException {
        Files.write(folder.resolve("in.parquet"), resource("none-plain.parquet"));
        convert("in.parquet", "own.parquet");
        assertThat(convert("own.parquet", "out.csv")).hasBinaryContent(resource("rows.csv"));
    }

    @Test
    void writesNoValueThatItWouldRefuseToRead() {
        Path out = folder.resolve("out.parquet");
        Job job = Job.from(Table.rows(List.of("note"), List.of(List.of("x".repeat((64 << 20) + 1)))))
                .target(Target.file(out));
        assertThatThrownBy(job::run).hasMessageContaining("column note would be past the limit of 64 MiB");
        assertThat(out).doesNotExist();
    }

    @Test
    void readsTheRarerTypes() throws IOException {
        Files.write(folder.resolve("in.parquet"), resource("rare.parquet"));
        run(
                "source: {file: in.parquet, types: {odd: text}}\ntarget: {file: out.csv, columns: [uuid, bytes, forever, at, odd, after]}");
        assertThat(folder.resolve("out.csv")).hasContent("""
                uuid,bytes,forever,at,odd,after
                00112233-4455-6677-8899-aabbccddeeff,AB00,infinity,2024-01-31 07:30:00Z,NaN,last""");
    }

    @ParameterizedTest
    @CsvSource({
        "list, column list holds lists",
        "struct, column struct holds lists",
        "span, column span holds intervals",
        "odd, 'NaN'' is not a number'"
    })
    void whatCannotBeReadMattersOnlyIfItIsNeeded(String column, String message) throws IOException {
        Files.write(folder.resolve("in.parquet"), resource("rare.parquet"));
        assertThatThrownBy(() -> run("source: {file: in.parquet}\ntarget: {file: out.csv, columns: " + column + "}"))
                .isInstanceOf(KeyhitException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy-dictionary", "none-plain", "lz4-deltas", "gzip-v2-pages"})
    void damageIsReportedAsSuch(String name) throws IOException {
        byte[] sound = resource(name + ".parquet");
        Random random = new Random(1);
        int reported = 0;
        for (int i = 0; i < 75; i++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            Files.write(folder.resolve("in.parquet"), damaged);
            try {
                run("source: {file: in.parquet}\ntarget: {file: out.csv}");
            } catch (KeyhitException e) {
                assertThat(e).hasMessageStartingWith("in.parquet");
                reported++;
            }
        }
        assertThat(reported).isPositive();
    }

    private Path convert(String source, String target) {
        run("source: {file: " + source + "}\ntarget: {file: " + target + "}");
        return folder.resolve(target);
    }

    private void run(String job) {
        Job.parse(job, folder).run();
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = ParquetTest.class.getResourceAsStream("parquet/" + name)) {
            return in.readAllBytes();
        }
    }
}
