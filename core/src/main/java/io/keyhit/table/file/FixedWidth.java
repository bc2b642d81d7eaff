package io.keyhit.table.file;

import io.keyhit.data.RowError;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Words;
import io.keyhit.error.Wording;
import io.keyhit.job.FileOptions;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts lines into columns of so many characters, without their padding. */
final class FixedWidth implements LineSyntax {
    private final FileOptions options;
    private final int[] widths;

    FixedWidth(FileOptions options) {
        this.options = options;
        this.widths = options.widths().stream()
                .mapToInt(FileOptions.Width::characters)
                .toArray();
    }

    @Override
    public List<String> columns(Top top) {
        return options.widths().stream().map(width -> width.column().value()).toList();
    }

    @Override
    public @Nullable RowError split(byte[] text, int start, int end, TextBuilder values, int first) {
        int last = widths.length - 1;
        int at = start;
        for (int column = 0; column < last; column++) {
            int next = after(text, at, end, widths[column]);
            set(text, at, next < 0 ? end : next, values, first + column);
            if (next < 0) {
                return options.padShortRows()
                        ? null
                        : misfit(
                                text,
                                start,
                                end,
                                "Check widths or, if the padding at the end was cut off, set pad_short_rows.");
            }
            at = next;
        }
        // Editors drop the last column's padding. What lies past that column stays in it, for the rejects file.
        set(text, at, end, values, first + last);
        int next = after(text, at, end, widths[last]);
        return next < 0 || Slice.isNull(Slice.trim(text, Slice.of(next, end - next)))
                ? null
                : misfit(text, start, end, "Check widths, which must name every column.");
    }

    /** The position after so many characters, or -1 if there are fewer. */
    private static int after(byte[] text, int start, int end, int characters) {
        int at = start;
        int left = characters;
        while (left > 0 && at < end) {
            int ascii = Long.numberOfTrailingZeros(Words.get(text, at) & Words.HIGH_BITS) >> 3;
            int taken = Math.min(ascii, Math.min(left, end - at));
            at += ascii > 0 ? taken : Integer.numberOfLeadingZeros(~text[at]) - 24;
            left -= ascii > 0 ? taken : 1;
        }
        return left > 0 ? -1 : at;
    }

    private static void set(byte[] text, int start, int end, TextBuilder values, int index) {
        long slice = Slice.trim(text, Slice.of(start, end - start));
        if (!Slice.isNull(slice)) {
            values.append(text, Slice.start(slice), Slice.length(slice));
            values.end(index);
        }
    }

    private RowError misfit(byte[] text, int start, int end, String fix) {
        String line = new String(text, start, end - start, StandardCharsets.UTF_8);
        return RejectsFile.wrongFieldCount(() -> "the row has "
                + Wording.count(line.codePointCount(0, line.length()), "character") + ", but the widths add up to "
                + Wording.number(Arrays.stream(widths).sum()) + ". " + fix);
    }
}
