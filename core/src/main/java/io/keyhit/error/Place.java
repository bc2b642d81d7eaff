package io.keyhit.error;

import java.io.Serializable;

/** Where the user wrote something: {@code job.yaml line 6}, or a flag such as {@code --match}. */
public record Place(String description) implements Serializable {
    public static Place line(String file, long line) {
        return new Place(file + " line " + line);
    }

    /** A mistake in the job at this place. */
    public KeyhitException mistake(String message) {
        return KeyhitException.job(description + ": " + message);
    }

    @Override
    public String toString() {
        return description;
    }
}
