package io.keyhit.cli.cases;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Map;

/** The directives that run the program or prepare for a run. */
final class Actions {
    static final Map<String, Directive> DIRECTIVES = Map.of(
            "keyhit",
            (scratch, command) -> run(scratch, command, "0"),
            "exit",
            Actions::exit,
            "stdin",
            (scratch, name) -> scratch.terminal().setInput(Files.readAllBytes(scratch.path(name))),
            "close-stdout",
            (scratch, none) -> scratch.terminal().closeOutput(),
            "env",
            Actions::env,
            "save",
            (scratch, name) ->
                    Files.writeString(scratch.path(name), scratch.lastRun().out()),
            "copy",
            Actions::copy,
            "append",
            (scratch, operands) -> repeat(scratch, "1 " + operands),
            "repeat",
            Actions::repeat);

    private static final String COUNTER = "{n}";

    private Actions() {}

    private static void exit(Scratch scratch, String operands) throws IOException {
        String[] codesAndCommand = operands.split(" keyhit ", 2);
        run(scratch, codesAndCommand[1], codesAndCommand[0]);
    }

    private static void run(Scratch scratch, String command, String exitCodes) throws IOException {
        Outcome outcome = scratch.run(Terminal.words(command));
        assertThat(String.valueOf(outcome.exitCode()))
                .as("exit code after%n%s", outcome.err())
                .matches(exitCodes);
    }

    private static void env(Scratch scratch, String assignment) {
        String[] nameAndValue = assignment.split("=", 2);
        scratch.terminal().setVariable(nameAndValue[0], nameAndValue[1]);
    }

    private static void copy(Scratch scratch, String operands) throws IOException {
        String[] names = operands.split(" ", 2);
        Files.copy(scratch.path(names[0]), scratch.path(names[1]), REPLACE_EXISTING);
    }

    private static void repeat(Scratch scratch, String operands) throws IOException {
        String[] countFileAndText = operands.split(" ", 3);
        int count = Integer.parseInt(countFileAndText[0]);
        String text = countFileAndText[2];
        byte[] constant = text.contains(COUNTER) ? null : FileBody.unescape(text);
        try (OutputStream file =
                new BufferedOutputStream(Files.newOutputStream(scratch.path(countFileAndText[1]), CREATE, APPEND))) {
            for (int n = 1; n <= count; n++) {
                file.write(constant != null ? constant : FileBody.unescape(text.replace(COUNTER, String.valueOf(n))));
            }
        }
    }
}
