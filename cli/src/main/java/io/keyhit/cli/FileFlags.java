package io.keyhit.cli;

import io.keyhit.data.Names;
import io.keyhit.job.Format;
import io.keyhit.job.Key;
import io.keyhit.job.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** Gives each of a command's files its options: its own flags, and those shared flags that its format has a use for. */
final class FileFlags {
    private final ParseResult arguments;
    private final List<Format> formats = new ArrayList<>();

    FileFlags(ParseResult arguments, List<String> inputs, List<String> references) {
        this.arguments = arguments;
        for (String input : inputs) {
            formats.add(formatOf(input, LookupCommand.INPUT));
        }
        for (String reference : references) {
            formats.add(formatOf(reference, LookupCommand.REFERENCE));
        }
    }

    /** Adds the options of one of the files, whose own flags have that prefix. */
    void addTo(LookupCommand.Builder table, String file, String prefix) {
        Format format = formatOf(file, prefix);
        for (Key key : Key.FILE_OPTIONS) {
            // A flag that no file takes is passed on, so that it is refused.
            if (format.readsWith(key) || !isTaken(key)) {
                table.flags(List.of(key), prefix, "");
            } else {
                table.flags(List.of(key), prefix);
            }
        }
    }

    private boolean isTaken(Key key) {
        for (Format format : formats) {
            if (format.readsWith(key)) {
                return true;
            }
        }
        return false;
    }

    private Format formatOf(String file, String prefix) {
        Text named = flag(Key.FORMAT, prefix);
        for (Format format : Format.values()) {
            if (named != null && Names.same(named.value(), format.name())) {
                return format;
            }
        }
        return Format.of(file, flag(Key.WIDTHS, prefix) != null);
    }

    private @Nullable Text flag(Key key, String prefix) {
        Text own = Options.text(arguments, LookupCommand.flagOf(key, prefix));
        return own != null ? own : Options.text(arguments, LookupCommand.flagOf(key, ""));
    }
}
