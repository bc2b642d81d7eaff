package io.keyhit.job;

import io.keyhit.error.Place;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A delimited file to write.
 *
 * @param file null for standard output
 * @param delimiter an ASCII character, or {@link CsvOptions#NONE} to take it from the file's extension
 */
public record OutputSpec(
        @Nullable Text file, int delimiter, boolean header, Charset encoding, boolean formatGiven, Place place)
        implements TargetLocation {}
