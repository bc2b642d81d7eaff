package io.keyhit.cache;

import java.math.BigInteger;
import java.time.Instant;

/**
 * What a cache file says of itself.
 *
 * @param built when the reading of the reference began
 * @param files a {@link Digest} of the stamps of the reference's files, as they were before that
 * @param version a digest of the result of the refresh query, as it was before that; empty if there was none
 * @param referenceRows the rows that came through the reference's filter and steps
 * @param highestNumber the highest value of a dynamic cache's sequence column, or 0
 */
public record Manifest(
        Instant built,
        String files,
        String version,
        long referenceRows,
        BigInteger highestNumber,
        Recipe recipe,
        RememberedTable table) {}
