package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.expression.Evaluator;
import io.keyhit.job.FileOptions;
import java.util.List;

/** Makes sure that a value which is written back to a file is read from it again as the same value. */
final class FileSpelling {
    private FileSpelling() {}

    /** Values of a type, on their way to a column of a file with these options. */
    static Evaluator of(Evaluator value, Type type, String column, FileOptions options) {
        Evaluator spelled = type.isNumber() ? withMark(value, type, options.decimalMark()) : value;
        return options.nulls().isEmpty() ? spelled : unlike(spelled, column, options.nulls());
    }

    private static Evaluator withMark(Evaluator value, Type type, char mark) {
        char other = mark == '.' ? ',' : '.';
        return (batch, rows) -> {
            ValueVector numbers = (ValueVector) value.evaluate(batch, rows);
            Selection present = numbers.notNull(rows);
            TextVector written = numbers.text(present);
            if (present.where(row -> has(written, row, other)).isEmpty()) {
                return numbers;
            }
            ValueVector copy = type.newVector(rows.batchSize());
            TextBuilder text = new TextBuilder(rows.batchSize());
            for (int i = 0; i < present.count(); i++) {
                int row = present.row(i);
                copy.copy(row, numbers, row);
                text.set(row, written.string(row).replace(other, mark));
            }
            copy.setWritten(text.build());
            return copy;
        };
    }

    private static boolean has(TextVector text, int row, char sign) {
        for (int at = Slice.start(text.slice(row)); at < Slice.end(text.slice(row)); at++) {
            if (text.bytes()[at] == sign) {
                return true;
            }
        }
        return false;
    }

    private static Evaluator unlike(Evaluator value, String column, List<String> nulls) {
        List<String> stripped = nulls.stream().map(String::strip).toList();
        return (batch, rows) -> {
            Vector values = value.evaluate(batch, rows);
            Selection present = values.notNull(rows);
            TextVector text = values.text(present);
            for (int i = 0; i < present.count(); i++) {
                String written = text.string(present.row(i));
                if (stripped.contains(written.strip())) {
                    refuse(batch, present.row(i), column, written);
                }
            }
            return values;
        };
    }

    private static void refuse(Batch batch, int row, String column, String written) {
        batch.fail(
                row,
                RowError.badValue(
                        column,
                        () -> Wording.quote(written)
                                + " cannot be written back, since the reference's nulls would make it NULL. If it means no value, list it in the source's nulls too."));
    }
}
