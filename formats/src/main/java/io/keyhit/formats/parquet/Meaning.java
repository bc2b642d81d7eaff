package io.keyhit.formats.parquet;

import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.util.Map;

/**
 * What a column's stored values stand for.
 *
 * @param isUtf8 whether they are text as they are
 */
record Meaning(Type type, boolean isUtf8, Reader reader) {
    /** Makes a vector of some values of a page. */
    interface Reader {
        /** A value that the type cannot hold is NULL in the result, and its text is put in {@code misfits} by its row. */
        Vector read(PageValues page, int from, int count, Map<Integer, String> misfits);
    }
}
