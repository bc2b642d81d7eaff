package io.keyhit.expression;

import io.keyhit.data.Limits;
import io.keyhit.data.Type;
import io.keyhit.expression.Expr.Operator;
import io.keyhit.expression.Lexer.Kind;
import io.keyhit.expression.Lexer.Token;
import io.keyhit.job.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses an expression by recursive descent, with Informatica's precedence: one method for each level. */
public final class Parser {
    private static final List<String> KEYWORDS = List.of("AND", "OR", "BETWEEN");

    private final Code code;
    private final Lexer lexer;
    private Token token;
    private int depth;

    /** The last NOT that stands without brackets around it, to refuse it on the left of a comparison. */
    private @Nullable Expr bareNot;

    private Parser(Code code) {
        this.code = code;
        this.lexer = new Lexer(code);
        this.token = lexer.next();
    }

    public static Expr parse(Code code) {
        Parser parser = new Parser(code);
        Expr expr = parser.disjunction();
        if (parser.token.kind() != Kind.END) {
            if (parser.token.is(",")) {
                throw code.misread(
                        parser.token.at(), "an operator is expected here. Conditions and terms are joined by AND.");
            }
            if (parser.token.is("LIKE")) {
                throw code.mistake(parser.token.at(), "there is no LIKE. Use INSTR, SUBSTR or REG_MATCH.");
            }
            boolean name = parser.token.kind() == Kind.WORD || parser.token.kind() == Kind.NUMBER;
            throw code.misread(
                    parser.token.at(),
                    "an operator is expected here."
                            + (name ? " A name with spaces goes in double quotes, and text in single quotes." : ""));
        }
        return expr;
    }

    private Expr disjunction() {
        int at = token.at();
        List<Expr> operands = new ArrayList<>();
        do {
            operands.add(conjunction());
        } while (accept("OR"));
        return join(Operator.OR, operands, at);
    }

    private Expr conjunction() {
        int at = token.at();
        List<Expr> operands = new ArrayList<>();
        do {
            operands.add(equality());
        } while (accept("AND"));
        return join(Operator.AND, operands, at);
    }

    private Expr equality() {
        int outside = depth;
        Expr left = ordering();
        while (token.is("=") || token.is("!=") || token.is("<>") || token.is("^=")) {
            Token operator = takeComparison(left);
            left = new Expr.Comparison(
                    operator.is("=") ? Relation.EQUAL : Relation.NOT_EQUAL, left, ordering(), operator.at());
            descend(operator);
        }
        depth = outside;
        return left;
    }

    private Expr ordering() {
        int outside = depth;
        Expr left = concatenation();
        while (orderingRelation(token) != null
                || token.is("IS")
                || token.is("BETWEEN")
                || token.is("IN")
                || token.is("NOT")) {
            Token operator = takeComparison(left);
            Relation relation = orderingRelation(operator);
            left = relation != null
                    ? new Expr.Comparison(relation, left, concatenation(), operator.at())
                    : test(left, operator);
            if (relation != null && orderingRelation(token) != null) {
                throw code.mistake(
                        token.at(),
                        "this would compare the truth of the first comparison, as 1 or 0. Write a " + operator.text()
                                + " b AND b " + token.text() + " c, or use BETWEEN.");
            }
            descend(operator);
        }
        depth = outside;
        return left;
    }

    private static @Nullable Relation orderingRelation(Token token) {
        if (token.is("<") || token.is("<=")) {
            return token.is("<") ? Relation.LESS : Relation.AT_MOST;
        }
        return token.is(">") ? Relation.GREATER : token.is(">=") ? Relation.AT_LEAST : null;
    }

    /** What follows IS, IN, BETWEEN or NOT. */
    private Expr test(Expr value, Token first) {
        boolean negated = first.is("NOT") || (first.is("IS") && accept("NOT"));
        Token keyword = first.is("NOT") ? take() : first;
        List<Expr> operands = new ArrayList<>(List.of(value));
        Operator operator;
        if (first.is("IS")) {
            expect("NULL");
            operator = Operator.IS_NULL;
        } else if (keyword.is("BETWEEN")) {
            operands.add(concatenation());
            expect("AND");
            operands.add(concatenation());
            operator = Operator.BETWEEN;
        } else if (keyword.is("IN")) {
            operands.addAll(arguments());
            operator = Operator.IN;
        } else {
            throw code.mistake(keyword.at(), "IN or BETWEEN is expected after NOT here.");
        }
        Expr test = new Expr.Operation(operator, operands, first.at());
        return negated ? new Expr.Operation(Operator.NOT, List.of(test), first.at()) : test;
    }

    @SuppressWarnings("ReferenceEquality") // The very node that was last parsed is meant, not one like it.
    private Token takeComparison(Expr left) {
        Expr first = left;
        while (first != bareNot
                && (first instanceof Expr.Arithmetic
                        || (first instanceof Expr.Operation joined && joined.operator() == Operator.CONCATENATE))) {
            first = first.operands().get(0);
        }
        if (first == bareNot) {
            throw code.mistake(
                    first.at(),
                    "NOT binds tighter than a comparison, so this would negate only the left side. Write NOT (a "
                            + token.text() + " b), or (NOT a) " + token.text() + " b if that is meant.");
        }
        return take();
    }

    private Expr concatenation() {
        int at = token.at();
        List<Expr> operands = new ArrayList<>();
        do {
            operands.add(arithmetic(true));
        } while (accept("||"));
        return join(Operator.CONCATENATE, operands, at);
    }

    private Expr arithmetic(boolean sum) {
        int at = token.at();
        List<Expr> operands = new ArrayList<>();
        StringBuilder operators = new StringBuilder();
        while (true) {
            operands.add(sum ? arithmetic(false) : unary());
            if (token.kind() != Kind.SYMBOL || !(sum ? "+-" : "*/%").contains(token.text())) {
                return operators.isEmpty() ? operands.get(0) : new Expr.Arithmetic(operands, operators.toString(), at);
            }
            operators.append(take().text());
        }
    }

    private Expr unary() {
        if (!token.is("-") && !token.is("+") && !token.is("NOT")) {
            return primary();
        }
        Token operator = take();
        descend(operator);
        Expr operand = unary();
        depth--;
        if (operator.is("+")) {
            return new Expr.Arithmetic(List.of(operand), "", operator.at());
        }
        Expr result =
                new Expr.Operation(operator.is("-") ? Operator.NEGATE : Operator.NOT, List.of(operand), operator.at());
        bareNot = operator.is("NOT") ? result : bareNot;
        return result;
    }

    private Expr primary() {
        Token first = take();
        if (first.is("(")) {
            descend(first);
            Expr inner = disjunction();
            expect(")");
            depth--;
            bareNot = null;
            return inner;
        }
        if (first.is(":")) {
            return lookupCall(first);
        }
        return switch (first.kind()) {
            case NUMBER -> new Expr.Literal(Type.NUMBER, first.text(), first.at());
            case STRING -> new Expr.Literal(Type.TEXT, first.text(), first.at());
            case PARAMETER -> new Expr.Parameter(first.text(), first.at());
            case QUOTED_NAME -> new Expr.Name(Expr.Side.UNSAID, first.text(), first.at());
            case WORD -> word(first);
            case SYMBOL, END ->
                throw code.misread(
                        first.at(), "a value is expected here." + (first.is("=") ? " Equality is a single =." : ""));
        };
    }

    private Expr word(Token word) {
        if (KEYWORDS.contains(word.text().toUpperCase(Locale.ROOT))) {
            throw code.misread(
                    word.at(), "a value is expected here. A column named " + word.text() + " goes in double quotes.");
        }
        if (word.is("CASE") && token.is("WHEN")) {
            throw code.mistake(
                    word.at(),
                    "there is no CASE. Use IIF(condition, then, else) or DECODE(TRUE, condition, result, ...).");
        }
        if (token.is("(")) {
            return new Expr.Call(word.text(), arguments(), word.at());
        }
        if (accept(".")) {
            if (!word.is("in") && !word.is("ref")) {
                throw code.mistake(
                        word.at(), "the only prefixes are in. and ref. A name with a dot goes in double quotes.");
            }
            return new Expr.Name(word.is("in") ? Expr.Side.INCOMING : Expr.Side.REFERENCE, name(), word.at());
        }
        if (word.is("NULL") || word.is("TRUE") || word.is("FALSE")) {
            return new Expr.Literal(
                    word.is("NULL") ? Type.NULL : Type.BOOLEAN, word.text().toLowerCase(Locale.ROOT), word.at());
        }
        return new Expr.Name(Expr.Side.UNSAID, word.text(), word.at());
    }

    private Expr lookupCall(Token colon) {
        if (!accept("LKP") || !accept(".")) {
            throw code.mistake(colon.at(), "a lookup is called as :LKP.name(arguments).");
        }
        String lookup = name();
        String column = accept(".") ? name() : null;
        return new Expr.LookupCall(lookup, column, arguments(), colon.at());
    }

    private List<Expr> arguments() {
        descend(token);
        expect("(");
        List<Expr> arguments = new ArrayList<>();
        if (!accept("*") && !token.is(")")) {
            do {
                arguments.add(disjunction());
            } while (accept(","));
        }
        expect(")");
        depth--;
        return arguments;
    }

    private String name() {
        if (token.kind() != Kind.WORD && token.kind() != Kind.QUOTED_NAME) {
            throw code.misread(token.at(), "a name is expected here.");
        }
        return take().text();
    }

    private static Expr join(Operator operator, List<Expr> operands, int at) {
        return operands.size() == 1 ? operands.get(0) : new Expr.Operation(operator, operands, at);
    }

    private void descend(Token at) {
        if (++depth > Limits.EXPRESSION_DEPTH) {
            throw code.mistake(
                    at.at(),
                    "the expression is nested past the limit of " + Limits.EXPRESSION_DEPTH
                            + " deep. Split it with derive.");
        }
    }

    private Token take() {
        Token taken = token;
        token = lexer.next();
        return taken;
    }

    private boolean accept(String symbol) {
        if (!token.is(symbol)) {
            return false;
        }
        take();
        return true;
    }

    private void expect(String symbol) {
        if (!accept(symbol)) {
            throw code.misread(token.at(), "'" + symbol + "' is expected here.");
        }
    }
}
