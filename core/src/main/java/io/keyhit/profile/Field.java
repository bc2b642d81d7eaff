package io.keyhit.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A facet of an incoming column, with its values in the sample of the input's rows.
 *
 * @param name the column's name where it comes in, which a lookup may have changed
 * @param types those that the job declares for the table that it comes from
 */
record Field(String name, Facet facet, Map<String, String> types, long[] hashes, List<byte @Nullable []> codes) {
    /** The facet of that index in some rows, of which a null one has only NULLs. */
    static Field of(String name, Sheet sheet, int index, Map<String, String> types, List<Sheet.@Nullable Row> rows) {
        long[] hashes = new long[rows.size()];
        List<byte @Nullable []> codes = new ArrayList<>();
        for (Sheet.Row row : rows) {
            hashes[codes.size()] = row == null ? Facet.NULL : row.hashes()[index];
            codes.add(row == null ? null : row.codes().get(index));
        }
        return new Field(name, sheet.facets().get(index), types, hashes, codes);
    }
}
