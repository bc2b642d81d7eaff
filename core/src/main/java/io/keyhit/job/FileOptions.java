package io.keyhit.job;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a file is laid out.
 *
 * @param format null to take it from each file's name
 * @param delimiter an ASCII character, or {@link #NONE} to take it from the header or, for a target, the extension
 * @param quote an ASCII character, or {@link #NONE}
 * @param columns the names of the columns if the file has no header, else null
 * @param skipRows the lines above the header, or -1 if that is not said; 0 says that there are no titles
 * @param given the options that the job gives, and where
 */
public record FileOptions(
        @Nullable Format format,
        int delimiter,
        int quote,
        @Nullable List<String> columns,
        List<Width> widths,
        @Nullable Text sheet,
        long skipRows,
        Charset encoding,
        List<String> nulls,
        char decimalMark,
        boolean padShortRows,
        Map<Key, Place> given) {
    /** Not a value of any byte, signed or not. */
    public static final int NONE = 0x100;

    /** A column of a fixed-width file. */
    public record Width(Text column, int characters) {}

    public Format formatOf(String file) {
        return format != null ? format : Format.of(file, !widths.isEmpty());
    }

    /** Whether any option says that the file is laid out in its own way. */
    public boolean describesLayout() {
        return delimiter != NONE
                || quote != '"'
                || columns != null
                || skipRows > 0
                || !encoding.equals(StandardCharsets.UTF_8)
                || (format != null && format != Format.CSV)
                || !widths.isEmpty();
    }

    /** The options for the same values in a file that Keyhit wrote with that delimiter. */
    public FileOptions asWritten(char writtenDelimiter) {
        return laidOut(writtenDelimiter, null, 0, padShortRows);
    }

    /** The options for the same rows once they have been turned into plain CSV, in which a row may end early. */
    public FileOptions asCsv() {
        return laidOut(',', columns, skipRows, true);
    }

    private FileOptions laidOut(char mark, @Nullable List<String> names, long skipped, boolean pads) {
        return new FileOptions(
                Format.CSV,
                mark,
                '"',
                names,
                List.of(),
                null,
                skipped,
                StandardCharsets.UTF_8,
                nulls,
                decimalMark,
                pads,
                given);
    }

    /** The first option that is given but not {@code taken}, or null. */
    public @Nullable Key firstUnused(Predicate<Key> taken) {
        for (Key key : given.keySet()) {
            if (!taken.test(key)) {
                return key;
            }
        }
        return null;
    }

    /** The mistake of giving an option for a file whose format has no use for it. */
    public KeyhitException refusal(Key key, String file) {
        return Objects.requireNonNull(given.get(key))
                .mistake(key + " does not apply to " + file + ", whose format is " + formatOf(file)
                        + ". Remove it, or name the right format in format.");
    }
}
