package io.keyhit.expression.function;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the number at the start of a text. */
final class LeadingNumber {
    private static final Pattern NUMBER =
            Pattern.compile("\\s*+([+-]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++))(?:[eE]([+-]?[0-9]++))?");
    private static final int MOST_CHARACTERS = 1002;
    private static final int MOST_EXPONENT_CHARACTERS = 6;

    private LeadingNumber() {}

    static void read(Row row) {
        Matcher number = NUMBER.matcher(row.string(0));
        if (!number.lookingAt()) {
            row.setWhole(0);
        } else if (number.group(1).length() > MOST_CHARACTERS
                || number.end(2) - number.start(2) > MOST_EXPONENT_CHARACTERS) {
            throw BadValue.pastNumberLimit();
        } else {
            row.setNumber(new BigDecimal(number.group().strip()));
        }
    }
}
