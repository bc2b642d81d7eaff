package io.keyhit.job;

import io.keyhit.error.Place;
import org.jspecify.annotations.Nullable;

/**
 * A file to write.
 *
 * @param file null for standard output
 */
public record OutputSpec(@Nullable Text file, FileOptions options, boolean header, Place place)
        implements TargetLocation {}
