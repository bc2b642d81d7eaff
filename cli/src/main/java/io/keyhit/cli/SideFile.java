package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.storage.Output;
import io.keyhit.storage.Publication;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that tells of a run, and is written whether the run succeeds or not.
 *
 * @param start a regular expression for how an earlier file of its kind starts
 */
record SideFile(String name, Path path, String start) {
    private static final int LONGEST_START = 128;

    /** Whether the file holds something else than what an earlier run has told. */
    boolean wouldDestroy() {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return !new String(in.readNBytes(LONGEST_START), UTF_8).matches("(?s)|" + start + ".*");
        } catch (IOException e) {
            return true;
        }
    }

    void write(byte[] content) {
        try (Publication publication = new Publication()) {
            Output output = publication.create(name, path);
            output.write(content, content.length);
            publication.publish(List.of(output));
        }
    }
}
