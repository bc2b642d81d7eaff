package io.keyhit.table.jdbc.load;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.value.Conversion;

/** A limit of one column that only its table's definition shows, such as the members of an ENUM. */
interface ColumnCheck {
    /** Tells of each row whose value would not be stored as it is, with the rest of a sentence that starts with the value. */
    void check(Vector values, Selection rows, Conversion.Misfits misfits);

    /** Looks at each value that is not NULL by itself. */
    static ColumnCheck ofEach(Checks.Check check) {
        return (values, rows, misfits) -> {
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                String problem = values.isNull(row) ? null : check.problem(values, row);
                if (problem != null) {
                    misfits.add(row, () -> problem);
                }
            }
        };
    }
}
