package io.keyhit.table.file;

import io.keyhit.job.FileOptions;
import io.keyhit.job.Format;
import io.keyhit.job.Key;
import io.keyhit.job.OutputSpec;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a target's file is laid out. A format heeds what applies to it. */
public record OutputStyle(
        Format format, byte delimiter, boolean header, Charset encoding, List<FileOptions.Width> widths) {
    /** CSV with a header. */
    public static final OutputStyle PLAIN =
            new OutputStyle(Format.CSV, (byte) ',', true, StandardCharsets.UTF_8, List.of());

    /** The style of a file of that name. */
    public static OutputStyle of(OutputSpec spec, String file) {
        FileOptions options = spec.options();
        String asLines = options.format() == null ? Format.replacingJson(file, ".jsonl") : null;
        if (asLines != null) {
            throw spec.place()
                    .mistake(file + " is named for a JSON array, which Keyhit does not write. Name it " + asLines
                            + " for one object on each line, or " + Format.replacingJson(file, ".csv")
                            + ". To keep the name, give it format: jsonl or format: csv in a job.");
        }
        Format format = options.formatOf(file);
        Key unused = options.given().isEmpty() ? null : options.firstUnused(format::writesWith);
        if (unused != null) {
            throw options.refusal(unused, file);
        }
        int delimiter =
                options.delimiter() != FileOptions.NONE ? options.delimiter() : Format.hasTabs(file) ? '\t' : ',';
        boolean header =
                spec.header() && (format != Format.FIXED || options.given().containsKey(Key.HEADER));
        return new OutputStyle(format, (byte) delimiter, header, options.encoding(), options.widths());
    }

    /** A warning if the file's name promises a format that it will not have; else null. */
    public static @Nullable String misnamed(OutputSpec spec, String file) {
        String nearest = spec.options().format() == null ? Format.nearestExtension(file) : null;
        return nearest == null
                ? null
                : file + " is written as plain " + spec.options().formatOf(file) + ", whatever its name says. Name it *"
                        + nearest + ", or set its format.";
    }
}
