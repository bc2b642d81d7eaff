package io.keyhit.table.file;

import io.keyhit.data.RowError;
import io.keyhit.data.TextBuilder;
import io.keyhit.error.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format with a row on each line, such as fixed width. Any thread may call it. */
public interface LineSyntax {
    /** The start of a file's text, below the lines that are passed over. */
    interface Top {
        /** That many bytes of UTF-8, or fewer if that is all. */
        byte[] peek(int length);

        /** The place of one of its lines, counting from 0. */
        Place place(int line);
    }

    /** Called once, before any line is split. */
    List<String> columns(Top top);

    /**
     * Sets the values of a line that is not blank, that of the first column at the index {@code first}. Returns why the
     * row is bad, or null.
     */
    @Nullable
    RowError split(byte[] text, int start, int end, TextBuilder values, int first);
}
