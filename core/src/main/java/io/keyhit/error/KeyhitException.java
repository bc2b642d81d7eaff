package io.keyhit.error;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure that is explained to the user. Its message is complete; nobody needs its stack trace. */
public class KeyhitException extends RuntimeException {
    /** Who has to act. */
    public enum Owner {
        /** The data stopped the run. */
        DATA(1),
        /** The command or the job is wrong. */
        JOB(2),
        /** The machine failed and nothing changed, so a retry is safe. */
        MACHINE(3),
        /** The machine failed after something was published. */
        PARTLY_PUBLISHED(4);

        private final int exitCode;

        Owner(int exitCode) {
            this.exitCode = exitCode;
        }

        /** What the command line exits with after such a failure. */
        public int exitCode() {
            return exitCode;
        }
    }

    private final Owner owner;

    public KeyhitException(Owner owner, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.owner = owner;
    }

    public static KeyhitException data(String message) {
        return new KeyhitException(Owner.DATA, message, null);
    }

    public static KeyhitException job(String message) {
        return new KeyhitException(Owner.JOB, message, null);
    }

    public static KeyhitException machine(String message) {
        return new KeyhitException(Owner.MACHINE, message, null);
    }

    /** What work that is under way ends with, once its run has been cancelled or closed. */
    public static KeyhitException stopped() {
        return machine("the run was stopped.");
    }

    /** What a wait ends with when its thread is interrupted. The thread stays so. */
    public static KeyhitException interrupted() {
        Thread.currentThread().interrupt();
        return machine("the run was interrupted.");
    }

    /** A failed file operation, described as in {@code cannot write out.csv}. */
    public static KeyhitException machine(String operation, IOException cause) {
        return new KeyhitException(Owner.MACHINE, operation + ": " + reason(cause), cause);
    }

    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException file ? file.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }

    public Owner owner() {
        return owner;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
