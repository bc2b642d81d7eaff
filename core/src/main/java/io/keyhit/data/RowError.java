package io.keyhit.data;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Why a row cannot go on. It is a value, not an exception: the rest of the batch is still computed, and the step
 * settles its rows' errors when it is done.
 *
 * @param step the name for the rejects file, if it is not that of the step which settles the error
 * @param reason the words for the rejects file
 * @param message the cause and the fix, made only if the row stops the run
 */
public record RowError(Effect effect, @Nullable String step, String reason, Supplier<String> message) {
    /** How the reason starts that holds the text of an {@code ERROR}. */
    public static final String RAISED = "error: ";

    /** What becomes of the row. */
    public enum Effect {
        /** As the job's {@code on_bad_row} says. */
        BAD_ROW,
        DROP,
        REJECT,
        FAIL
    }

    /** A value of {@code column} that does not fit its type or cannot be computed. */
    public static RowError badValue(String column, Supplier<String> problem) {
        String reason = "bad value in " + column;
        return new RowError(Effect.BAD_ROW, null, reason, () -> reason + ": " + problem.get());
    }

    /** A bad value that the job has raised itself, with {@code ERROR(text)}. */
    public static RowError raised(String column, String text, Supplier<String> problem) {
        return new RowError(
                Effect.BAD_ROW, null, RAISED + text, badValue(column, problem).message());
    }

    /** This bad value as one that the reference is to blame for, which stops the run. */
    public RowError ofReference() {
        return fatal(() -> "the reference has a " + message.get());
    }

    /** An error that stops the run whatever the job says of bad rows. */
    public static RowError fatal(Supplier<String> message) {
        return new RowError(Effect.FAIL, null, "", message);
    }
}
