package io.keyhit.plan.setup;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file to write, or standard output if the path is null. */
public record Destination(String name, @Nullable Path path, byte delimiter, boolean header, Charset encoding) {
    /** Where all rows of an open job go. */
    public static final Destination CALLER =
            new Destination("the caller", null, (byte) ',', false, StandardCharsets.UTF_8);
}
