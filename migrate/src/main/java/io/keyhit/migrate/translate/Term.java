package io.keyhit.migrate.translate;

import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.formula.Casts;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Token;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** One comparison in the condition of a Lookup or a Joiner, with the port of the side that is looked up on the left. */
record Term(Port reference, String operator, Port incoming) {
    private static final Map<String, String> MIRRORED =
            Map.of("=", "=", "!=", "!=", "<", ">", ">", "<", "<=", ">=", ">=", "<=");

    static List<Term> parse(Instance instance, String property, Predicate<Port> isReference) {
        List<Token> tokens = Token.ofExpression(instance.properties().get(property));
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i + 2 < tokens.size() && (i == 0 || tokens.get(i - 1).is("AND")); i += 4) {
            Port left = instance.port(tokens.get(i).text());
            Port right = instance.port(tokens.get(i + 2).text());
            String operator =
                    tokens.get(i + 1).is("<>", "^=") ? "!=" : tokens.get(i + 1).text();
            String mirrored = MIRRORED.get(operator);
            if (mirrored != null && isReference.test(left) != isReference.test(right)) {
                terms.add(isReference.test(left) ? new Term(left, operator, right) : new Term(right, mirrored, left));
            }
        }
        if (terms.size() * 4 - 1 != tokens.size()) {
            throw new Refusal("its " + property + " is not a list of comparisons between its two sides: "
                    + instance.properties().get(property));
        }
        return terms;
    }

    /** The same comparison, for looking up the other side. */
    Term reversed() {
        return new Term(
                /* reference= */ incoming, Objects.requireNonNull(MIRRORED.get(operator)), /* incoming= */ reference);
    }

    boolean isEquality() {
        return operator.equals("=");
    }

    /** The term of a job's {@code match}, between two columns. */
    Script between(Value referenced, Value arriving, Casts casts) {
        boolean alike = referenced.kind() == arriving.kind()
                || (referenced.kind().isNumber() && arriving.kind().isNumber());
        Value qualified = arriving.as("in." + arriving);
        Value value = alike ? qualified : casts.toKind(qualified, Form.ofPort(reference.field()));
        return Script.of("ref." + referenced + " " + operator + " " + value);
    }
}
