package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the libraries with native code leave in Java's temporary folder. */
@Timeout(120)
class NativeLibrariesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeReferences() throws IOException {
        Files.writeString(folder.resolve("ids.csv"), "id\n1\n");
        Files.writeString(folder.resolve("names.csv"), "id,name\n1,a\n");
        for (String file : new String[] {"names.parquet", "names.csv.zst"}) {
            assertThat(new Terminal(folder)
                            .run(Terminal.words("lookup ids.csv names.csv --on id -o " + file))
                            .exitCode())
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lookups: {n: {file: names.parquet, match: id}}\ntarget: {file: out.csv}",
                "lookups: {n: {file: names.csv.zst, match: id}}\ntarget: {file: out.csv}",
                """
                connections: {db: {url: 'jdbc:sqlite::memory:', driver: 'DRIVER'}}
                lookups: {n: {connection: db, query: 'SELECT 1 AS id, 2 AS n', match: id}}
                target: {file: out.csv}
                """
            })
    void aKilledRunLeavesNothing(String job) throws Exception {
        Path driver = Path.of(Class.forName("org.sqlite.JDBC")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Files.writeString(
                folder.resolve("job.yaml"), "source: {file: '-'}\n" + job.replace("DRIVER", driver.toString()));
        try (Child child = new Child(folder, folder, 64, "run job.yaml -q")) {
            // The run gets this far into its source only after the reference is loaded.
            child.feed("id\n" + "1\n".repeat(1 << 20));
            child.signal("KILL");

            assertThat(child.await().err()).isEmpty();
            assertThat(child.temporaryFolder()).isEmptyDirectory();
        }
    }

    @Test
    void theFolderOfARunThatWasKilledWhileLoadingIsRemovedLater() throws Exception {
        try (Child child = new Child(folder, folder, 64, "lookup - names.csv --on id -q -o out.parquet")) {
            Path abandoned = Files.createDirectory(child.temporaryFolder().resolve("keyhit-native-1"));
            Files.writeString(abandoned.resolve("library.so"), "");
            Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
            Path inUse = Files.createDirectory(child.temporaryFolder().resolve("keyhit-native-2"));
            // More rows than a Parquet target holds back, so that it has compressed some.
            child.feed("id\n" + "1\n".repeat(1 << 22));
            child.signal("KILL");
            child.await();

            assertThat(child.temporaryFolder().toFile().list())
                    .containsExactly(inUse.getFileName().toString());
        }
    }
}
