package io.keyhit.error;

/** Hears what a run has to tell besides its rows, on any thread. */
public interface Messages {
    /** For a caller with nobody to tell. */
    Messages NONE = new Messages() {
        @Override
        public void warning(String message) {}

        @Override
        public void notice(String message) {}
    };

    void warning(String message);

    /** Something that every user should see, and that needs no action. */
    void notice(String message);
}
