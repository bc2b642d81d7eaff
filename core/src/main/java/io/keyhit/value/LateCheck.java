package io.keyhit.value;

/**
 * Turns an untyped column's text into the text that it is compared by, where its sample may not tell all. It is a bad value if
 * that cannot be done.
 */
public interface LateCheck extends Conversion {
    /** What tells it from checks that could give other text or refuse other values. Persistent caches hold its digest. */
    String signature();

    /** Whether the samples leave open what it accepts, so that the values which it sees in a run decide that. */
    default boolean learnsFromValues() {
        return false;
    }
}
