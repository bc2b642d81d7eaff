package io.keyhit.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class AccessRightsTest {
    @TempDir
    Path folder;

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root", disabledReason = "only root gives files away")
    void aReplacedFileKeepsItsOwnerAndGroup() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 5678);
        try (Publication publication = new Publication()) {
            publication.publish(List.of(publication.create("out.csv", file)));
        }
        assertThat(file).isEmptyFile();
        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
    }

    @Test
    void whatIsToReplaceAFileIsItsWritersAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        try (Publication publication = new Publication()) {
            publication.create("out.csv", file);
            try (Stream<Path> files = Files.list(folder)) {
                Path unfinished =
                        files.filter(other -> !other.equals(file)).findAny().orElseThrow();
                assertThat(Files.getPosixFilePermissions(unfinished))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
        }
    }
}
