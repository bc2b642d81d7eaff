package io.keyhit.cli;

import io.keyhit.error.KeyhitException;
import io.keyhit.storage.StreamOutput;
import java.util.Arrays;

/** Turns whatever ended a command into a message and an exit code. */
final class Failures {

    private Failures() {}

    static int report(Throwable failure, Console console) {
        if (failure instanceof StreamOutput.ClosedPipe) {
            return 0;
        }
        console.err().println("error: " + message(failure));
        if (failure instanceof Signals.Stopped stopped) {
            return stopped.exitCode();
        }
        return (failure instanceof KeyhitException known ? known.owner() : KeyhitException.Owner.MACHINE).exitCode();
    }

    static String message(Throwable failure) {
        if (failure instanceof StreamOutput.ClosedPipe) {
            return "the reader of the output stopped early, so the run did too.";
        } else if (failure instanceof KeyhitException known) {
            return known.getMessage();
        } else if (failure instanceof OutOfMemoryError) {
            return "the run ran out of memory, and nothing changed. Free some, or use fewer --threads.";
        }
        return "Keyhit has a bug, and nothing changed. Please report it: " + failure
                + Arrays.stream(failure.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.keyhit."))
                        .findFirst()
                        .map(frame -> " in " + frame)
                        .orElse("");
    }
}
