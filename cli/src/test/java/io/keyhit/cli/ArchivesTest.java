package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may follow a gzip file's last member, how long a zstd file's window may be, and how far a target may be packed. */
class ArchivesTest {
    private static final String LONG_ROW = "x".repeat((1 << 16) - 1) + "\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 512, 100_000})
    void gzipMayEndInZeros(int zeros) throws IOException {
        write("in.csv.gz", gzip("a\n1\n"), gzip(""), gzip("2\n"), new byte[zeros]);
        assertThat(succeeded(run("source: {file: in.csv.gz}", ""))).isEqualTo("a\n1\n2\n");
    }

    @Test
    void gzipMayEndInNothingElse() throws IOException {
        byte[] member = gzip("2\n");
        byte[][][] tails = {
            {"junk".getBytes(UTF_8)},
            {new byte[512], {1}},
            {new byte[512], member},
            {Arrays.copyOf(member, 1)},
            {Arrays.copyOf(member, member.length - 1)},
            {Arrays.copyOf(member, member.length - 8), new byte[512]}
        };
        for (byte[][] tail : tails) {
            write("in.csv.gz", gzip("a\n1\n"), joined(tail));
            Outcome outcome = run("source: {file: in.csv.gz}", "");
            assertThat(outcome.err()).contains("in.csv.gz is not a whole .gz archive");
            assertThat(outcome.exitCode()).isEqualTo(1);
        }
    }

    @Test
    void aShortZstdFileMayHaveAnyWindow() throws IOException {
        write("in.csv.zst", withWindow(zstd("a\n", "1\n", 1), 30));
        assertThat(succeeded(run("source: {file: in.csv.zst}", "--memory 16m"))).isEqualTo("a\n1\n");
    }

    @Test
    void aZstdWindowThatFillsMustFitInTheBudget() throws IOException {
        write("in.csv.zst", withWindow(zstd("a\n", LONG_ROW, 2100), 28));
        String job = "source: {file: in.csv.zst, filter: a IS NULL}";
        Outcome refused = run(job, "--memory 64m");
        assertThat(refused.err()).contains("in.csv.zst was packed with a window of 256 MiB", "--memory");
        assertThat(refused.exitCode()).isEqualTo(3);
        assertThat(succeeded(run(job, "--memory 256m"))).isEqualTo("a\n");
    }

    @Test
    void aLaterFramesWindowMustFitInTheBudget() throws IOException {
        write("in.csv.zst", zstd("a\n", "1\n", 1), withWindow(zstd("2\n", "", 0), 28));
        String job = "source: {file: in.csv.zst}";
        assertThat(run(job, "--memory 64m").err()).contains("a window that does not fit in memory");
        assertThat(succeeded(run(job, "--memory 256m"))).isEqualTo("a\n1\n2\n");
    }

    @Test
    void noParquetFileIsPackedPastTheRatioThatCanBeRead() throws IOException {
        // Snappy looks back too little to shorten these rows, and zstd shortens them to almost nothing.
        byte[] noise = new byte[48 << 10];
        new Random(1).nextBytes(noise);
        write(
                "in.csv.zst",
                zstd("a\n", Base64.getEncoder().encodeToString(noise).repeat(960) + "\n", 3));
        Outcome refused = run("{source: {file: in.csv.zst}, target: {file: out.parquet.zst}}", "");
        assertThat(refused.err()).contains("out.parquet.zst would unpack to more than 500 times", "without .zst");
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(folder.resolve("out.parquet.zst")).doesNotExist();
        succeeded(run("{source: {file: in.csv.zst}, target: {file: out.parquet}}", ""));
    }

    private Outcome run(String job, String options) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), job);
        return new Terminal(folder).run(Terminal.words(("run job.yaml " + options).strip()));
    }

    private static String succeeded(Outcome outcome) {
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private void write(String name, byte[]... parts) throws IOException {
        Files.write(folder.resolve(name), joined(parts));
    }

    private static byte[] joined(byte[][] parts) {
        var bytes = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }

    private static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] zstd(String start, String row, int rows) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bytes)) {
            out.write(start.getBytes(UTF_8));
            for (int i = 0; i < rows; i++) {
                out.write(row.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** Has a frame ask for a window of 2 to that power, as {@code zstd --long} does when it packs a pipe. */
    private static byte[] withWindow(byte[] frame, int log) {
        frame[5] = (byte) ((log - 10) << 3);
        return frame;
    }
}
