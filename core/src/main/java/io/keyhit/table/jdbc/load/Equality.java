package io.keyhit.table.jdbc.load;

import java.util.List;

/**
 * The condition that a column of a table has a key, as formats. In each, the first argument is the column. The second is the key in a
 * form that an index on the column serves, which may lose something of it. The third is the key as it is.
 *
 * @param toValue for a key that is bound
 * @param toStage for a key in a {@link Stage}, in a form that the stage's index serves
 * @param cleanUp the statements to run once the condition is no longer needed
 */
record Equality(String toValue, String toStage, List<String> cleanUp) {
    static final String PLAIN = "%1$s = %2$s";

    Equality(String toValue, String toStage) {
        this(toValue, toStage, List.of());
    }

    Equality(String format) {
        this(format, format);
    }
}
