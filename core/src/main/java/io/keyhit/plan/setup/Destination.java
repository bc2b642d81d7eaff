package io.keyhit.plan.setup;

import io.keyhit.table.file.OutputStyle;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file to write, or standard output if the path is null. */
public record Destination(String name, @Nullable Path path, OutputStyle style) {
    /** Where all rows of an open job go. */
    public static final Destination CALLER = new Destination("the caller", null, OutputStyle.PLAIN);

    public Charset encoding() {
        return style.encoding();
    }
}
