package io.keyhit.migrate.formula;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the values that an expression can give, where it only chooses among words and numbers. */
public final class Outcomes {
    /** Stands for any value that is computed. */
    private static final String UNKNOWN = "?";

    private static final int DEEPEST = 200;

    private Outcomes() {}

    /** The outcomes in capitals.  */
    public static Set<String> of(String expression) {
        Set<String> found = new HashSet<>();
        collect(Token.ofExpression(expression), found, 0);
        return found;
    }

    private static void collect(List<Token> tokens, Set<String> found, int depth) {
        if (tokens.size() <= 1) {
            found.add(tokens.isEmpty() ? "NULL" : tokens.get(0).text().toUpperCase(Locale.ROOT));
            return;
        }
        Token first = tokens.get(0);
        List<List<Token>> parts = depth < DEEPEST && first.is("(", "IIF", "DECODE")
                ? arguments(tokens.subList(first.is("(") ? 0 : 1, tokens.size()))
                : List.of();
        if (parts.isEmpty()) {
            found.add(UNKNOWN);
        }
        boolean decodes = first.is("DECODE");
        for (int i = first.is("(") ? 0 : 1; i < parts.size(); i++) {
            if (!decodes || i % 2 == 0 || i == parts.size() - 1) {
                collect(parts.get(i), found, depth + 1);
            }
        }
        if (decodes ? parts.size() % 2 == 1 : parts.size() == 2) {
            found.add(decodes ? "NULL" : "0");
        }
    }

    /** What stands between the commas, or nothing unless the tokens are one pair of brackets. */
    private static List<List<Token>> arguments(List<Token> tokens) {
        List<List<Token>> parts = new ArrayList<>();
        int start = 1;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            depth += tokens.get(i).is("(") ? 1 : tokens.get(i).is(")") ? -1 : 0;
            if (depth == 0 && i < tokens.size() - 1) {
                return List.of();
            } else if (depth == 0 || (depth == 1 && tokens.get(i).is(","))) {
                parts.add(tokens.subList(start, i));
                start = i + 1;
            }
        }
        return List.copyOf(parts);
    }
}
