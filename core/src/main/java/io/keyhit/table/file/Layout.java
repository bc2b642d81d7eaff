package io.keyhit.table.file;

import java.util.List;

/**
 * What the top of a file says about the rest.
 *
 * @param mostFields how many fields a row may have, if those past the named ones are empty
 * @param lines the lines above the first row
 * @param crlf whether the last of its first lines ends with CR and LF
 * @param doubt what to add to a message that a misread header may have caused; mostly empty
 */
record Layout(
        Dialect dialect,
        List<String> names,
        int mostFields,
        long lines,
        int titles,
        int blankLines,
        int rowBytes,
        boolean crlf,
        String doubt) {
    /** The same for the rows that come after that many lines. */
    Layout below(long linesAbove) {
        return new Layout(dialect, names, mostFields, linesAbove, 0, 0, rowBytes, crlf, doubt);
    }
}
