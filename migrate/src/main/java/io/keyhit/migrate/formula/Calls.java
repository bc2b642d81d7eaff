package io.keyhit.migrate.formula;

import io.keyhit.data.Names;
import io.keyhit.error.Wording;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.function.Functions;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rewrites the calls of those functions that Keyhit lacks, or that convert their arguments in another way there. */
public final class Calls {
    private static final String AGGREGATES = "(?i)AVG|COUNT|FIRST|LAST|MAX|MIN|SUM|STDDEV|VARIANCE";
    private static final String OF_TEXT =
            "CONCAT|LENGTH|[LR]PAD|[LR]TRIM|SUBSTR|UPPER|LOWER|INITCAP|INSTR|REVERSE|MD5|SHA256|CRC32|REG_.*|REPLACE.*";

    private Calls() {}

    public static boolean isAggregate(String function) {
        return function.matches(AGGREGATES);
    }

    /** A number keeps the spelling of its file in Keyhit, so it is spelled anew. */
    static Value forText(Value value, Casts casts) {
        return value.kind().isNumber() && value.text().matches("[0-9]+") ? value : casts.text(value);
    }

    static Value rewrite(String written, List<Value> given, List<String> gaps, Scope scope) {
        String function = written.toUpperCase(Locale.ROOT);
        Casts casts = scope.surroundings().casts();
        List<Value> arguments = new ArrayList<>(given);
        if (function.matches("SET(MAX|MIN|COUNT)?VARIABLE") && given.size() == (function.contains("COUNT") ? 1 : 2)) {
            return variable(function, given, scope);
        } else if (function.matches("STDDEV|VARIANCE") && !given.isEmpty()) {
            return spread(function, given);
        }
        BuiltIn known = new Functions().all().get(Names.key(function));
        if (known == null || function.equals("PREVIOUS") || !known.accepts(given.size())) {
            throw new Refusal(
                    "it calls " + function + (known == null ? "" : " with " + Wording.count(given.size(), "argument"))
                            + ", which Keyhit does not have.");
        }
        if (function.equals("TO_CHAR") && given.size() == 1) {
            return given.get(0).kind() == Kind.NULL ? given.get(0) : casts.text(given.get(0));
        } else if (function.matches("TO_DATE|IS_DATE")
                && given.size() == 1
                && given.get(0).kind() != Kind.TIME) {
            arguments.add(Value.literal(casts.dateFormat()));
        } else if (function.matches("TO_(DECIMAL|FLOAT|INTEGER|BIGINT)")) {
            arguments.set(0, casts.number(given.get(0)));
        } else if (function.matches(OF_TEXT)) {
            int first = function.startsWith("REPLACE") ? 1 : 0;
            for (int i = first; i < (function.equals("CONCAT") ? given.size() : first + 1); i++) {
                arguments.set(i, forText(given.get(i), casts));
            }
        } else if (function.matches("ADD_TO_DATE|GET_DATE_PART|SET_DATE_PART|LAST_DAY|DATE_DIFF|DATE_COMPARE")) {
            for (int i = 0; i < (function.startsWith("DATE_") ? 2 : 1); i++) {
                arguments.set(i, casts.time(given.get(i)));
            }
        }
        StringBuilder text = new StringBuilder(written).append('(');
        for (int i = 0; i < arguments.size(); i++) {
            text.append(i < gaps.size() ? gaps.get(i) : ", ").append(arguments.get(i));
        }
        text.append(function.equals("COUNT") && arguments.isEmpty() ? "*)" : ")");
        return Results.ofCall(text.toString(), function, arguments);
    }

    private static Value variable(String function, List<Value> arguments, Scope scope) {
        Value start = arguments.get(0);
        String name = start.text().replace("$", "");
        if (function.equals("SETCOUNTVARIABLE")) {
            return scope.running(name, start, before -> before + " + 1");
        }
        Value value = scope.surroundings().casts().toKind(arguments.get(1), new Form(start.kind(), 19, start.bound()));
        if (function.equals("SETVARIABLE")) {
            if (arguments.get(1).kind() == Kind.NULL) {
                throw new Refusal(
                        "it reads what other rows and ports have set " + start + " to, which a job does not keep.");
            }
            scope.surroundings()
                    .note("SETVARIABLE of a NULL gives the start value of " + start + ", not the last one set.");
            return value.in("COALESCE", start.kind(), Value.UNBOUNDED, start);
        }
        String choice = function.equals("SETMAXVARIABLE") ? "GREATEST" : "LEAST";
        return scope.running(
                name, start, before -> "COALESCE(" + choice + "(" + value + ", " + before + "), " + before + ")");
    }

    /** The sample's variance, or its root. Sums are exact, so the short formula loses nothing. */
    private static Value spread(String function, List<Value> arguments) {
        String value = "(" + arguments.get(0) + ")";
        String filter = arguments.size() > 1 ? ", " + arguments.get(1) : "";
        String count = "COUNT(" + value + filter + ")";
        String variance = "IIF(" + count + " = 1, 0, (" + count + " * SUM(" + value + " * " + value + filter
                + ") - POWER(SUM(" + value + filter + "), 2)) / (" + count + " * (" + count + " - 1)))";
        return new Value(function.equals("STDDEV") ? "SQRT(" + variance + ")" : variance, Kind.DOUBLE, Value.UNBOUNDED);
    }
}
