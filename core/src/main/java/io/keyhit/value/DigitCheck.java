package io.keyhit.value;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import java.util.List;

/** Refuses a value with a digit in a column that is ordered as text only because its sample has none. */
record DigitCheck(Sample sample) implements LateCheck {
    @Override
    public Vector apply(Vector values, Selection rows, Misfits misfits) {
        TextVector text = (TextVector) values;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (Inference.hasDigit(text.bytes(), text.slice(row))) {
                misfits.add(row, () -> problem(text, row));
            }
        }
        return text;
    }

    private String problem(TextVector text, int row) {
        boolean typed = Inference.areNumbersOrDates(List.of(Sample.of(TextVector.of(text.string(row)), "")));
        return text.describe(row) + " has a digit, unlike the values of " + Sample.FIRST_ROWS
                + ", so it is not clear how to order the column. "
                + (typed ? "If those mean no value, list them in nulls. " : "")
                + LateValues.declareText(sample);
    }

    @Override
    public String signature() {
        return "no digits";
    }
}
