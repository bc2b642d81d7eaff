package io.keyhit.error;

/** Hears what a run has to tell besides its rows, on any thread. */
public interface Messages {
    void warning(String message);

    /** Something that every user should see, and that needs no action. */
    void notice(String message);
}
