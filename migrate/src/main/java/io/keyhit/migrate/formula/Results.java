package io.keyhit.migrate.formula;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Works out the kind and the bound of what an operator or a function gives, so that a job converts and cuts only where it must. */
final class Results {
    private static final String TESTS = "IN|ISNULL|IS_.*|REG_MATCH";
    private static final String INTEGERS =
            "ASCII|CHRCODE|LENGTH|INSTR|INDEXOF|SIGN|TO_INTEGER|TO_BIGINT|DATE_COMPARE|GET_DATE_PART|CRC32|COUNT|CEIL|FLOOR";
    private static final String DOUBLES = "COSH?|SINH?|TANH?|EXP|LN|LOG|MOD|POWER|SQRT|TO_FLOAT|DATE_DIFF|AVG";
    private static final String TIMES = "TO_DATE|ADD_TO_DATE|LAST_DAY|MAKE_DATE_TIME|SET_DATE_PART|SYSTIMESTAMP";
    private static final String LIKE_THE_FIRST = "ABS|FIRST|LAST|MAX|MIN|SUM|LTRIM|RTRIM|INITCAP|LOWER|REVERSE";

    private Results() {}

    static Value ofOperators(String text, List<Token> operators, List<Value> operands) {
        if (operators.isEmpty() && operands.size() == 1) {
            return operands.get(0);
        } else if (operators.stream().anyMatch(operator -> operator.isComparison() || operator.is("AND", "OR"))
                || (operands.size() == 1 && operators.get(0).is("NOT"))) {
            return new Value(text, Kind.BOOLEAN, 0);
        } else if (operators.stream().anyMatch(operator -> operator.is("||"))) {
            return joined(text, operands);
        }
        boolean divides = operators.stream().anyMatch(operator -> operator.is("/"));
        if (!divides
                && operands.stream().allMatch(value -> value.kind() == Kind.INTEGER || value.kind() == Kind.BOOLEAN)) {
            return new Value(text, Kind.INTEGER, 0);
        }
        boolean exact =
                !divides && operands.stream().allMatch(value -> value.kind().isNumber());
        boolean whole = exact && operands.stream().noneMatch(value -> value.kind() == Kind.DOUBLE);
        return new Value(text, whole ? Kind.DECIMAL : Kind.DOUBLE, exact ? sum(operands) : Value.UNBOUNDED);
    }

    static Value ofCall(String text, String function, List<Value> arguments) {
        Value first = arguments.isEmpty() ? Value.NULL : arguments.get(0);
        if (function.matches(TESTS)) {
            return new Value(text, Kind.BOOLEAN, 0);
        } else if (function.matches(INTEGERS)) {
            return new Value(text, Kind.INTEGER, 0);
        } else if (function.matches(DOUBLES)) {
            return new Value(text, Kind.DOUBLE, Value.UNBOUNDED);
        } else if (function.matches(TIMES)) {
            return new Value(text, Kind.TIME, Value.UNBOUNDED);
        } else if (function.matches(LIKE_THE_FIRST)) {
            return function.equals("SUM") && !first.kind().isNumber()
                    ? new Value(text, Kind.DOUBLE, Value.UNBOUNDED)
                    : function.matches(".*TRIM|INITCAP|LOWER|REVERSE") ? ofText(text, length(first)) : first.as(text);
        }
        return switch (function) {
            case "ABORT", "ERROR" -> Value.NULL.as(text);
            case "IIF", "CHOOSE" -> chosen(text, arguments.subList(1, arguments.size()));
            case "COALESCE" -> chosen(text, arguments);
            case "GREATEST", "LEAST" ->
                first.kind() == Kind.TEXT ? ofText(text, Value.UNBOUNDED) : chosen(text, arguments);
            case "DECODE" ->
                chosen(
                        text,
                        IntStream.range(2, arguments.size())
                                .filter(i -> i % 2 == 0 || i == arguments.size() - 1)
                                .mapToObj(arguments::get)
                                .toList());
            case "ROUND", "TRUNC" ->
                first.kind() == Kind.TIME
                        ? new Value(text, Kind.TIME, arguments.size() == 1 ? 0 : first.bound())
                        : new Value(text, Kind.DOUBLE, arguments.size() == 1 ? 0 : constant(arguments, 1));
            case "TO_DECIMAL" ->
                arguments.size() == 1
                        ? new Value(text, Kind.DOUBLE, first.kind().isNumber() ? first.bound() : Value.UNBOUNDED)
                        : new Value(text, Kind.DECIMAL, constant(arguments, 1));
            case "CONCAT" -> joined(text, arguments);
            case "SUBSTR" -> ofText(text, Math.min(length(first), constant(arguments, 2)));
            case "LPAD", "RPAD" -> ofText(text, constant(arguments, 1));
            case "TO_CHAR" ->
                ofText(
                        text,
                        arguments.get(1).text().matches("'[^']*'")
                                ? Casts.lengthOf(arguments.get(1).text()) - 2
                                : Value.UNBOUNDED);
            case "CHR" -> ofText(text, 1);
            case "MD5" -> ofText(text, 32);
            default -> ofText(text, Value.UNBOUNDED);
        };
    }

    private static Value ofText(String text, int length) {
        return new Value(text, Kind.TEXT, length);
    }

    private static Value joined(String text, List<Value> parts) {
        return ofText(
                text, sum(parts.stream().map(part -> ofText("", length(part))).toList()));
    }

    private static int length(Value value) {
        return value.kind() == Kind.TEXT || value.kind() == Kind.NULL ? value.bound() : Value.UNBOUNDED;
    }

    private static int sum(List<Value> values) {
        return (int) Math.min(
                Value.UNBOUNDED, values.stream().mapToLong(Value::bound).sum());
    }

    private static int constant(List<Value> arguments, int index) {
        return index < arguments.size() && arguments.get(index).text().matches("[0-9]{1,9}")
                ? Integer.parseInt(arguments.get(index).text())
                : Value.UNBOUNDED;
    }

    private static Value chosen(String text, List<Value> branches) {
        Kind kind = branches.stream()
                .map(Value::kind)
                .max(Comparator.naturalOrder())
                .orElse(Kind.NULL);
        if (kind == Kind.INTEGER && branches.stream().anyMatch(branch -> branch.kind() == Kind.BOOLEAN)) {
            kind = Kind.DECIMAL;
        }
        boolean isText = kind == Kind.TEXT;
        return new Value(
                text,
                kind,
                branches.stream()
                        .mapToInt(branch -> isText ? length(branch) : branch.bound())
                        .max()
                        .orElse(0));
    }
}
