package io.keyhit.cli.caches;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder with a job, its files and its caches. */
record Workplace(Path folder) {
    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    Path caches() {
        return folder.resolve("caches");
    }

    Outcome attempt(String command) {
        return new Terminal(folder).run(Terminal.words(command));
    }

    /** Runs a command that must succeed, and returns its rows. */
    String run(String command) {
        return succeeded(attempt(command)).out();
    }

    static Outcome succeeded(Outcome outcome) {
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome;
    }

    /** The names of all files in it, at any depth. */
    List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }
}
