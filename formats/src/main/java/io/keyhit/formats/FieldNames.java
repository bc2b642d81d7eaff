package io.keyhit.formats;

import io.keyhit.value.Schema;
import java.util.List;

/** The names of columns in a format that finds values by name, so that each needs one. */
public final class FieldNames {
    private FieldNames() {}

    /** A nameless column is named for its position, so the third is column3. */
    public static List<String> of(Schema columns) {
        List<String> names = columns.names();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                String name = "column" + (i + 1);
                while (columns.has(name)) {
                    name += "_";
                }
                names.set(i, name);
            }
        }
        return names;
    }
}
