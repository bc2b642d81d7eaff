package io.keyhit.table.file;

import io.keyhit.data.Slice;
import io.keyhit.job.FileOptions;
import io.keyhit.value.NumberParser;
import java.util.List;

/** The first rows of a file as one delimiter would have them: which is the header, and how well the rest fit it. */
final class Preview {
    private final Dialect dialect;
    private final FileOptions options;
    private final Tokenizer rows;
    private final int titles;

    Preview(Dialect dialect, RawChunk chunk, FileOptions options, boolean transcoded) {
        this.dialect = dialect;
        this.options = options;
        this.rows = new Tokenizer(dialect, transcoded);
        rows.tokenize(chunk, Integer.MAX_VALUE);
        this.titles = options.columns() == null && options.skipRows() != 0 ? countTitles() : 0;
    }

    /** Single-cell rows are titles if consistent rows of several cells follow them. */
    private int countTitles() {
        int header = 0;
        while (header < rows.rows() && isSingleCell(header)) {
            header++;
        }
        int below = rows.rows() - header - 1;
        return header > 0 && below > 0 && 2 * fitting(header + 1, rows.fieldCount(header)) > below && !isNumbers(header)
                ? header
                : 0;
    }

    private boolean isSingleCell(int row) {
        int filled = 0;
        for (int field = 0; field < rows.fieldCount(row); field++) {
            filled += isEmpty(row, field) ? 0 : 1;
        }
        // ",name" is a header whose first column has no name, as data frames write them.
        return filled <= 1 && !(rows.fieldCount(row) == 2 && isEmpty(row, 0));
    }

    /** Under the header {@code kg}, the row {@code 2,5} is a decimal comma, not a second header. */
    private boolean isNumbers(int row) {
        for (int field = 0; field < rows.fieldCount(row); field++) {
            if (!NumberParser.isNumber(rows.string(row, field), '.')) {
                return false;
            }
        }
        return true;
    }

    private boolean isEmpty(int row, int field) {
        return field >= rows.fieldCount(row) || Slice.isNull(Slice.trim(rows.bytes(), rows.slice(row, field)));
    }

    /** How many rows, from the given one on, have that many fields, give or take an empty last one. */
    private int fitting(int from, int fields) {
        int count = 0;
        for (int row = from; row < rows.rows(); row++) {
            int found = rows.fieldCount(row);
            boolean fits = found == fields
                    || (found == fields + 1 && isEmpty(row, fields))
                    || (found == fields - 1 && from > 0 && isEmpty(from - 1, found))
                    || (found < fields && options.padShortRows());
            count += fits ? 1 : 0;
        }
        return count;
    }

    private int firstRow() {
        return options.columns() == null ? titles + 1 : 0;
    }

    private int width() {
        List<String> columns = options.columns();
        return columns != null ? columns.size() : rows.rows() == 0 ? 0 : rows.fieldCount(titles);
    }

    boolean isConsistent() {
        int below = rows.rows() - firstRow();
        return below <= 0 || 2 * fitting(firstRow(), width()) > below;
    }

    /** How well the delimiter fits: the higher the better, and 0 if the header does not use it. */
    int fit() {
        if (width() < 2 || rows.rows() == 0 || rows.fieldCount(titles) < 2) {
            return 0;
        }
        boolean perfect = fitting(firstRow(), width()) == rows.rows() - firstRow()
                && rows.flaw() != Tokenizer.Flaw.TEXT_AFTER_QUOTE;
        return 1 + (isConsistent() ? 4 : 0) + (titles == 0 ? 2 : 0) + (perfect ? 1 : 0);
    }

    boolean isEmptyColumn(int field) {
        for (int row = firstRow(); row < rows.rows(); row++) {
            if (!isEmpty(row, field)) {
                return false;
            }
        }
        return true;
    }

    /** The header's fields, and one more if every row ends with a delimiter that the header lacks. */
    int mostFields() {
        boolean trailing = rows.rows() > firstRow() && isEmptyColumn(width());
        for (int row = firstRow(); row < rows.rows() && trailing; row++) {
            trailing = rows.fieldCount(row) == width() + 1;
        }
        return trailing ? width() + 1 : width();
    }

    Dialect dialect() {
        return dialect;
    }

    int rows() {
        return rows.rows();
    }

    int titles() {
        return titles;
    }

    /** The header's line, counting from 0. */
    int headerLine() {
        return rows.rows() == 0 ? 0 : rows.lineOf(titles);
    }

    /** The position of the header's first byte. */
    int headerStart() {
        int start = rows.rows() == 0 ? 0 : Slice.start(rows.slice(titles, 0));
        return start > 0 && rows.bytes()[start - 1] == dialect.quote() ? start - 1 : start;
    }
}
