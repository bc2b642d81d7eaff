package io.keyhit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
    @TempDir
    Path folder;

    @Test
    void aFailureAfterTheFirstFileSaysWhereTheRestAre() throws IOException {
        try (Publication publication = new Publication()) {
            List<Output> outputs = List.of(write(publication, "a.csv"), write(publication, "b.csv"));
            Files.createDirectories(folder.resolve("b.csv/in-the-way"));
            assertThatThrownBy(() -> publication.publish(outputs))
                    .hasMessageContainingAll(
                            "a.csv is in place", "b.csv is finished, and kept as " + folder.toRealPath())
                    .extracting("owner")
                    .isEqualTo(KeyhitException.Owner.PARTLY_PUBLISHED);
        }
        assertThat(folder.resolve("a.csv")).hasContent("a.csv");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.filter(file -> file.toString().endsWith(".kept")))
                    .singleElement()
                    .satisfies(kept -> assertThat(kept).hasContent("b.csv"));
        }
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
        Path real = Files.writeString(folder.resolve("real.csv"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-rw----"));
        Files.createSymbolicLink(folder.resolve("link.csv"), real.getFileName());
        try (Publication publication = new Publication()) {
            Output output = write(publication, "link.csv");
            assertThat(real).hasContent("old");
            publication.publish(List.of(output));
        }
        assertThat(folder.resolve("link.csv")).isSymbolicLink();
        assertThat(real).hasContent("link.csv");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-rw----");
    }

    private record Database(String name, Runnable onCommit) implements Commit {
        @Override
        public void commit() {
            onCommit.run();
        }
    }

    @Test
    void aFileThatGoesAheadIsInPlaceBeforeADatabaseCommits() {
        try (Publication publication = new Publication()) {
            Output facts = write(publication, "facts.csv");
            Output keys = publication.createAhead("keys.csv", folder.resolve("keys.csv"));
            Commit refusing = new Database("db", () -> {
                throw KeyhitException.data("refused");
            });
            assertThatThrownBy(() -> publication.publish(List.of(refusing), List.of(facts, keys)))
                    .hasMessageStartingWith(
                            "refused\n  keys.csv is in place\n  db is unchanged\n  facts.csv is finished")
                    .extracting("owner")
                    .isEqualTo(KeyhitException.Owner.PARTLY_PUBLISHED);
        }
        assertThat(folder.resolve("keys.csv")).exists();
        assertThat(folder.resolve("facts.csv")).doesNotExist();
    }

    @Test
    @Timeout(60)
    void anotherThreadCanGiveUpOnACommitThatHangsAndNothingFollowsIt() {
        try (Publication publication = new Publication()) {
            CommitSequence commits = publication.commits();
            Commit first = new Database("first", () -> {});
            Commit stuck = new Database(
                    "stuck",
                    () -> CompletableFuture.runAsync(() -> {
                                assertThat(commits.forbid()).isFalse();
                                commits.giveUp("no time");
                            })
                            .join());
            Output file = write(publication, "out.csv");
            assertThatThrownBy(() -> publication.publish(List.of(first, stuck), List.of(file)))
                    .hasMessageContainingAll(
                            "no time",
                            "first is committed",
                            "stuck may or may not be committed",
                            "out.csv is finished, and kept as");
            assertThat(commits.isDone(first)).isTrue();
            assertThat(commits.isDone(stuck)).isFalse();
        }
        assertThat(folder).isDirectoryContaining("glob:**.kept").isDirectoryNotContaining("glob:**out.csv");
    }

    private Output write(Publication publication, String name) {
        Output output = publication.create(name, folder.resolve(name));
        output.write(name.getBytes(UTF_8), name.length());
        return output;
    }
}
