package io.keyhit.storage;

import io.keyhit.error.KeyhitException;

/** Waits for something outside the process. */
public final class Pause {
    private Pause() {}

    public static void millis(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw KeyhitException.interrupted();
        }
    }
}
