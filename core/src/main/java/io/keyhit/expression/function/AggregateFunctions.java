package io.keyhit.expression.function;

import io.keyhit.expression.BuiltIn;
import java.util.List;

/** The aggregate functions. An aggregate step's scope gives them their meaning; anywhere else they are a mistake. */
final class AggregateFunctions {
    static final List<BuiltIn> ALL = List.of(
            aggregate("AVG(number [, filter])", "The mean, rounded half up to 34 digits."),
            aggregate("COUNT([value [, filter]])", "The number of values that are not NULL. `COUNT(*)` counts rows."),
            aggregate("FIRST(value [, filter])", "The first value that is not NULL."),
            aggregate("LAST(value [, filter])", "The last value that is not NULL."),
            aggregate("LAST_VALUE(value [, filter])", "The last row's value, even if that is NULL."),
            aggregate("MAX(value [, filter])", "The greatest value, spelled as it first appeared."),
            aggregate("MIN(value [, filter])", "The least value, spelled as it first appeared."),
            aggregate("SUM(number [, filter])", "The exact sum, or NULL if there are no values."));

    private AggregateFunctions() {}

    private static BuiltIn aggregate(String signature, String description) {
        return new BuiltIn(signature, description, call -> {
            throw call.typing()
                    .code()
                    .mistake(
                            call.at(),
                            call.function()
                                    + " is an aggregate function. It can stand only in the values of an aggregate step, and not inside another.");
        });
    }
}
