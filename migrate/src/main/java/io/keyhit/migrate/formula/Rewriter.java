package io.keyhit.migrate.formula;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.graph.Refusal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Turns one of PowerCenter's expressions into Keyhit's. It stays as it is written, but for its names and for what the two
 * languages mean differently.
 */
public final class Rewriter {
    private static final int LONGEST = 1 << 20;
    private static final int DEEPEST = 200;

    /** An operand, or else an operator. */
    private record Item(Token token, @Nullable Value value) {}

    private final List<Token> tokens;
    private final Scope.Surroundings job;
    private int at;
    private int depth;

    private Rewriter(String expression, Scope scope, int depth) {
        this.tokens = Token.ofExpression(expression);
        this.job = scope.surroundings();
        this.depth = depth;
    }

    /** An empty expression is NULL. */
    public static Value rewrite(String expression, Scope scope) {
        return rewrite(expression, scope, 0);
    }

    private static Value rewrite(String expression, Scope scope, int depth) {
        Rewriter rewriter = new Rewriter(expression, scope, depth);
        Value value = rewriter.tokens.isEmpty() ? Value.NULL : rewriter.series(scope);
        if (rewriter.at < rewriter.tokens.size()) {
            throw unreadable(rewriter.tokens.get(rewriter.at).text());
        }
        return value;
    }

    /** An empty condition is true. */
    public static String condition(String expression, Scope scope) {
        return Token.ofExpression(expression).isEmpty()
                ? "TRUE"
                : scope.surroundings()
                        .casts()
                        .number(rewrite(expression, scope))
                        .text();
    }

    private static Refusal unreadable(String where) {
        return new Refusal("an expression cannot be read at " + where + ".");
    }

    /** Operands and operators, up to a comma or a closing bracket. */
    private Value series(Scope scope) {
        if (++depth > DEEPEST) {
            throw new Refusal("an expression is nested past the limit of " + DEEPEST + " deep.");
        }
        List<Item> items = new ArrayList<>();
        while (at < tokens.size() && !tokens.get(at).is(",", ")")) {
            Token token = tokens.get(at++);
            boolean operator = token.isComparison() || token.is("+", "-", "*", "/", "%", "||", "AND", "OR", "NOT");
            items.add(new Item(token, operator ? null : operand(token, scope)));
        }
        if (items.isEmpty()) {
            throw unreadable(at < tokens.size() ? tokens.get(at).text() : "its end");
        }
        depth--;
        Value value = joined(items);
        if (value.text().length() > LONGEST) {
            throw new Refusal("an expression is past the limit of " + LONGEST + " characters.");
        }
        return value;
    }

    private Value joined(List<Item> items) {
        StringBuilder text = new StringBuilder();
        List<Value> operands = new ArrayList<>();
        int open = 0;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            text.append(i == 0 ? "" : item.token().before());
            if (item.value() == null) {
                // PowerCenter's NOT takes only the next operand, and Keyhit wants to be told so.
                boolean bracketed = item.token().is("NOT")
                        && i + 2 < items.size()
                        && items.get(i + 1).value() != null
                        && !items.get(i + 2).token().is("AND", "OR");
                open += bracketed ? 1 : 0;
                text.append(bracketed ? "(" : "").append(item.token().text());
            } else {
                Value operand = suited(item.value(), items, i);
                operands.add(operand);
                boolean touchesWord = i > 0
                        && item.token().before().isEmpty()
                        && items.get(i - 1).token().isWord();
                text.append(touchesWord && !operand.text().startsWith("(") ? " " : "")
                        .append(operand)
                        .append(")".repeat(open));
                open = 0;
            }
        }
        return Results.ofOperators(
                text.toString(),
                items.stream()
                        .filter(item -> item.value() == null)
                        .map(Item::token)
                        .toList(),
                operands);
    }

    /** An operand as its neighbours need it: spelled for joining, or read as a date for comparing with one. */
    private Value suited(Value operand, List<Item> items, int index) {
        boolean joins = false;
        for (int step : new int[] {-1, 1}) {
            if (index + 2 * step >= 0 && index + 2 * step < items.size()) {
                Token operator = items.get(index + step).token();
                Value other = items.get(index + 2 * step).value();
                if (operator.is("+", "-", "*", "/", "%")) {
                    return operand;
                }
                if (operator.isComparison() && other != null && other.kind() == Kind.TIME && items.size() == 3) {
                    return job.casts().time(operand);
                }
                joins |= operator.is("||");
            }
        }
        return joins ? Calls.forText(operand, job.casts()) : operand;
    }

    private Value operand(Token token, Scope scope) {
        String text = token.text();
        if (token.is("(")) {
            Value inner = series(scope);
            return inner.as("(" + inner + expect(")").before() + ")");
        } else if (token.is(":")) {
            return qualifiedCall(scope);
        } else if (token.isNumber()) {
            BigDecimal number = text.length() < 100 && !text.matches(".*[eE].*") ? new BigDecimal(text) : null;
            return number == null
                    ? new Value(text, Kind.DOUBLE, Value.UNBOUNDED)
                    : new Value(
                            number.toPlainString(), number.scale() == 0 ? Kind.INTEGER : Kind.DOUBLE, number.scale());
        } else if (token.isString()) {
            String content = text.substring(1, text.length() - 1);
            return content.startsWith("$$") && job.declares(content)
                    ? job.variable(content).in("TO_CHAR", Kind.TEXT, Value.UNBOUNDED)
                    : Value.literal(content);
        } else if (!token.isWord()) {
            throw unreadable(text);
        } else if (text.startsWith("$")) {
            String pasted = job.pasted(text);
            return pasted == null ? job.variable(text) : bracketed(rewrite(pasted, scope, depth));
        }
        return at < tokens.size() && tokens.get(at).is("(") ? call(text, scope) : name(token, scope);
    }

    private static Value bracketed(Value value) {
        return value.as("(" + value + ")");
    }

    private Value name(Token token, Scope scope) {
        Value port = scope.port(token.text());
        if (port != null) {
            return port;
        } else if (token.is("TRUE", "FALSE")) {
            return new Value(token.text(), Kind.BOOLEAN, 0);
        } else if (token.is("NULL")) {
            return Value.NULL;
        } else if (token.is("DD_INSERT", "DD_UPDATE", "DD_DELETE", "DD_REJECT")) {
            return new Value(token.text().toUpperCase(Locale.ROOT), Kind.INTEGER, 0);
        } else if (token.is("SYSDATE", "SESSSTARTTIME", "WORKFLOWSTARTTIME")) {
            if (!token.is("SESSSTARTTIME")) {
                job.note(
                        "SYSDATE and WORKFLOWSTARTTIME are the start of the run, in UTC unless the job gets a time_zone.");
            }
            return new Value(token.is("SYSDATE") ? token.text() : "SESSSTARTTIME", Kind.TIME, Value.UNBOUNDED);
        }
        throw new Refusal("an expression names " + token.text() + ", which is not a port that it can read.");
    }

    private Value call(String function, Scope scope) {
        List<String> gaps = new ArrayList<>();
        List<Value> arguments = arguments(Calls.isAggregate(function) ? scope.ofRows(function) : scope, gaps);
        return Calls.rewrite(function, arguments, gaps, scope);
    }

    private Value qualifiedCall(Scope scope) {
        Token kind = next();
        expect(".");
        String name = next().text();
        if (!kind.is("LKP", "UDF")) {
            throw new Refusal("it calls :" + kind.text() + "." + name + ", and a job can call only lookups.");
        }
        List<Value> arguments = arguments(scope, new ArrayList<>());
        return kind.is("LKP") ? job.call(name, arguments) : expand(job.macro(name), arguments);
    }

    /** A user-defined function is its expression, with the arguments in the place of their names. */
    private Value expand(Element macro, List<Value> arguments) {
        List<String> names = macro.all("MACROARGUMENT").stream()
                .sorted(Comparator.comparingInt(argument -> argument.count("ORDER")))
                .map(argument -> Names.key(argument.name()))
                .toList();
        if (names.size() != arguments.size()) {
            throw new Refusal("it calls " + macro.name() + " with the wrong number of arguments.");
        }
        Scope inside = new Scope() {
            @Override
            public @Nullable Value port(String name) {
                int index = names.indexOf(Names.key(name));
                return index < 0 ? null : bracketed(arguments.get(index));
            }

            @Override
            public Surroundings surroundings() {
                return job;
            }
        };
        return bracketed(rewrite(macro.get("EXPRESSION"), inside, depth));
    }

    /** Adds to {@code gaps} what is written before each argument. */
    private List<Value> arguments(Scope scope, List<String> gaps) {
        List<Value> arguments = new ArrayList<>();
        Token separator = expect("(");
        at += at + 1 < tokens.size()
                        && tokens.get(at).is("*")
                        && tokens.get(at + 1).is(")")
                ? 1
                : 0;
        if (at < tokens.size() && tokens.get(at).is(")")) {
            separator = next();
        }
        while (!separator.is(")")) {
            String gap = at < tokens.size() ? tokens.get(at).before() : "";
            gaps.add(arguments.isEmpty() ? gap : separator.before() + "," + gap);
            arguments.add(series(scope));
            separator = next();
        }
        return arguments;
    }

    private Token next() {
        if (at == tokens.size()) {
            throw unreadable("its end");
        }
        return tokens.get(at++);
    }

    private Token expect(String sign) {
        Token token = next();
        if (!token.is(sign)) {
            throw unreadable(token.text());
        }
        return token;
    }
}
