package io.keyhit.job;

/** How a lookup's reference is spread over several machines. On one machine it changes nothing. */
public enum Partitioning {
    /** Each has all of it. */
    ENTIRE,
    /** Each has the rows of some keys, and gets the incoming rows that have those. */
    HASH
}
