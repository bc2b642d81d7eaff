package io.keyhit.cli.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The directives that change a file between two runs. */
final class FileEdits {
    static final Map<String, Directive> DIRECTIVES =
            Map.of("edit", FileEdits::edit, "delete", (scratch, name) -> Files.delete(scratch.path(name)));

    private FileEdits() {}

    private static void edit(Scratch scratch, String operands) throws IOException {
        String[] nameAndChange = operands.split(" ", 2);
        String[] oldAndNew = nameAndChange[1].split(" => ", 2);
        Path file = scratch.path(nameAndChange[0]);
        String text = Files.readString(file);
        assertThat(text).contains(oldAndNew[0]);
        Files.writeString(file, text.replace(oldAndNew[0], oldAndNew[1].translateEscapes()));
    }
}
