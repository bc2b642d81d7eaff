package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Program;
import io.keyhit.cli.support.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that unpack without end, and files that change under their reader. */
@Timeout(120)
class HostileFilesTest {
    private static final int MEGABYTE = 1 << 20;

    @TempDir
    Path folder;

    @BeforeEach
    void writeReference() throws IOException {
        Files.writeString(folder.resolve("ref.csv"), "id,v\n1,x\n");
    }

    @ParameterizedTest
    @CsvSource({"in.csv.gz, 10, 64 MiB of blank lines", "in.parquet.gz, 120, 500 times its size"})
    void anEndlessArchiveIsRefused(String name, byte filler, String limit) throws Exception {
        byte[] member = gzip(String.valueOf((char) filler).repeat(16 * MEGABYTE));
        try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            out.write(gzip("id,note\n" + "1,a\n".repeat(200)));
            for (int i = 0; i < 256; i++) {
                out.write(member);
            }
        }
        assertThat(refusal(name)).contains(limit);
    }

    @Test
    void anEndlessWorkbookIsRefused() throws Exception {
        new Terminal(folder).run(Terminal.words("lookup ref.csv ref.csv --on id -o sound.xlsx"));
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(folder.resolve("sound.xlsx")));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve("in.xlsx")))) {
            for (ZipEntry part = in.getNextEntry(); part != null; part = in.getNextEntry()) {
                String xml = new String(in.readAllBytes(), UTF_8);
                out.putNextEntry(new ZipEntry(part.getName()));
                out.write((part.getName().endsWith("sheet1.xml")
                                ? xml.replace(">id<", ">" + "x".repeat(40 * MEGABYTE) + "<")
                                : xml)
                        .getBytes(UTF_8));
            }
        }
        assertThat(refusal("in.xlsx")).contains("500 times its size");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "jsonl", "parquet", "xlsx"})
    void aFileThatChangesWhileItIsReadPublishesNothing(String extension) throws IOException {
        String name = "in." + extension;
        Terminal terminal = new Terminal(folder);
        terminal.run(Terminal.words("lookup ref.csv ref.csv --on id -o " + name));
        // The source is opened first, and scanned only once all of the reference has been read.
        terminal.setInput(() -> new SequenceInputStream(
                new ByteArrayInputStream(("id,w\n" + "2,filler\n".repeat(500_000)).getBytes(UTF_8)), new InputStream() {
                    @Override
                    public int read() throws IOException {
                        Files.setLastModifiedTime(folder.resolve(name), FileTime.fromMillis(0));
                        return -1;
                    }

                    @Override
                    public int read(byte[] into, int at, int length) throws IOException {
                        return read();
                    }
                }));
        Terminal.Outcome outcome =
                terminal.run(Terminal.words("lookup " + name + " - --on id --strategy cached -o out.csv"));
        assertThat(outcome.err()).contains(name + " changed while it was being read");
        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void skippedLinesAreNotHeld() throws Exception {
        Files.write(folder.resolve("in.csv.gz"), gzip(("x".repeat(1023) + "\n").repeat(100_000) + "id\n1\n"));
        Files.writeString(
                folder.resolve("job.yaml"), "source: {file: in.csv.gz, skip_rows: 100000}\ntarget: {file: out.csv}");
        runJob();
        assertThat(folder.resolve("out.csv")).hasContent("id\n1\n");
    }

    @Test
    void shortRowsOfAWideTableAreReadFewAtATime() throws Exception {
        String full = IntStream.range(0, 2000).mapToObj(n -> "c" + n).collect(joining(",", "", "\n"));
        Files.writeString(folder.resolve("in.csv"), full.repeat(101) + "x\n".repeat(50_000));
        Files.writeString(
                folder.resolve("job.yaml"),
                "source: {file: in.csv, pad_short_rows: true}\ntarget: {file: out.csv, columns: [c0]}");
        runJob();
        assertThat(folder.resolve("out.csv")).hasContent("c0\n".repeat(101) + "x\n".repeat(50_000));
    }

    private void runJob() throws Exception {
        Process process = Program.start(folder, "", List.of(), Terminal.words("run job.yaml --threads 2"));
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(err).isZero();
    }

    private String refusal(String source) throws Exception {
        Process process = Program.start(
                folder, "", List.of(), Terminal.words("lookup " + source + " ref.csv --on id -o out.csv"));
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(err).isEqualTo(1);
        assertThat(folder.resolve("out.csv")).doesNotExist();
        return err;
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
