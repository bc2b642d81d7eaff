package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.storage.StreamOutput;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command knows of the process that runs it.
 *
 * @param terminal whether a person is watching standard error
 */
public record Console(
        Path directory,
        Map<String, String> environment,
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean terminal) {
    /** Writes text to standard output. */
    void print(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        new StreamOutput(StreamOutput.STANDARD, out).write(bytes, bytes.length);
    }

    /** A path that was given on the command line. */
    Path resolve(String name) {
        try {
            return directory.resolve(name);
        } catch (InvalidPathException e) {
            throw KeyhitException.job(Wording.quote(name) + " is not a valid path: " + e.getReason() + ".");
        }
    }
}
