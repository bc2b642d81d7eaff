package io.keyhit.cli.cases;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.Figures;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The folder in which one case runs, and the state that its directives share. */
final class Scratch {
    private final Case example;
    private final Path folder;
    private final List<String> addedOptions;
    private final Terminal terminal;
    private Database database;
    private Outcome lastRun;

    Scratch(Case example, Path folder, List<String> addedOptions) throws IOException {
        this.example = example;
        this.folder = folder;
        this.addedOptions = addedOptions;
        this.terminal = new Terminal(folder);
        for (var file : example.files().entrySet()) {
            Path path = path(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue().bytes());
        }
    }

    Path folder() {
        return folder;
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Terminal terminal() {
        return terminal;
    }

    void attach(Database empty) {
        database = empty;
        terminal.setVariable("DB", empty.url());
    }

    Database database() {
        return requireNonNull(database, "the case has no database");
    }

    Outcome lastRun() {
        return requireNonNull(lastRun, "the case has not run keyhit yet");
    }

    Outcome run(List<String> words) throws IOException {
        List<String> arguments = new ArrayList<>(words);
        if (List.of("lookup", "run").contains(words.get(0))) {
            arguments.addAll(addedOptions);
            if (example.uses("stat")) {
                Files.deleteIfExists(path(Figures.FILE));
                arguments.addAll(Figures.OPTION);
            }
        }
        if (List.of("profile", "init").contains(words.get(0))) {
            arguments.addAll(addedOptions);
        }
        lastRun = terminal.run(arguments);
        return lastRun;
    }

    void assertNothingLeftBehind() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            List<String> strays = paths.filter(path -> !path.equals(folder))
                    .map(path -> path.getFileName() + (Files.isDirectory(path) ? "/" : ""))
                    .filter(name -> name.startsWith(".") || !isExpected(name))
                    .toList();
            assertThat(strays).as("files left behind").isEmpty();
        }
    }

    private boolean isExpected(String name) {
        return name.equals(Figures.FILE) || name.equals("caches/") || name.endsWith(".cache") || example.mentions(name);
    }
}
