package io.keyhit.migrate.formula;

import io.keyhit.data.Names;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of an SQL override. PowerCenter may take them by position, and Keyhit knows them by name. */
public final class SelectList {
    /**
     * One column.
     *
     * @param name empty if it has none, and {@code *} for all of a table's
     * @param column the table's column that it is, or empty if it is computed
     * @param end the index of the token after it
     */
    public record Item(String name, String column, boolean hasAlias, int end) {}

    private final List<Token> tokens;
    private final List<Item> items = new ArrayList<>();

    public SelectList(String query) {
        this.tokens = new ArrayList<>(Token.ofSql(query));
        int start = -1;
        int depth = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            Token token = i < tokens.size() ? tokens.get(i) : new Token("", "FROM");
            if (depth == 0 && start < 0 && token.is("SELECT")) {
                start = afterModifiers(i + 1);
                i = start - 1;
            } else if (depth == 0 && start >= 0 && i > start && token.is(",", "FROM", "UNION")) {
                items.add(item(tokens.subList(start, i), i));
                start = i + 1;
                if (!token.is(",")) {
                    return;
                }
            } else {
                depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            }
        }
        throw new Refusal("its SQL override is not a SELECT whose columns can be told.");
    }

    private int afterModifiers(int from) {
        int at = from;
        at += at < tokens.size() && tokens.get(at).is("DISTINCT", "ALL", "UNIQUE") ? 1 : 0;
        if (at + 2 < tokens.size()
                && tokens.get(at).is("TOP")
                && (tokens.get(at + 1).isNumber() || tokens.get(at + 1).is("("))) {
            at += tokens.get(at + 1).is("(") ? 4 : 2;
            at += at < tokens.size() && tokens.get(at).is("PERCENT") ? 1 : 0;
        }
        return at;
    }

    private static Item item(List<Token> written, int end) {
        int size = written.size();
        Token last = written.get(size - 1);
        if (last.is("*") || isColumn(written)) {
            return new Item(last.is("*") ? "*" : last.name(), last.name(), false, end);
        }
        Token before = written.get(Math.max(0, size - 2));
        boolean followsValue = before.is(")")
                || before.isString()
                || before.isNumber()
                || !before.name().isEmpty();
        String alias = before.is("AS") && last.isString() ? last.text().replace("'", "") : last.name();
        if (size == 1 || alias.isEmpty() || last.is("END", "NULL") || !followsValue) {
            return new Item("", "", false, end);
        }
        List<Token> value = written.subList(0, size - (before.is("AS") ? 2 : 1));
        return new Item(alias, isColumn(value) ? value.get(value.size() - 1).name() : "", true, end);
    }

    private static boolean isColumn(List<Token> written) {
        return written.size() % 2 == 1
                && !written.get(0).is("NULL", "SYSDATE", "CURRENT_DATE", "CURRENT_TIMESTAMP", "ROWNUM")
                && !written.get(0).text().startsWith("$$")
                && IntStream.range(0, written.size())
                        .allMatch(i -> i % 2 == 0
                                ? !written.get(i).name().isEmpty()
                                : written.get(i).is("."));
    }

    public List<Item> items() {
        return items;
    }

    public @Nullable Item find(String name) {
        return items.stream()
                .filter(item -> Names.same(item.name(), name))
                .findFirst()
                .orElse(null);
    }

    /** Whether the query itself, and not just one within it, has an ORDER BY. */
    public boolean isOrdered() {
        int depth = 0;
        for (Token token : tokens) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth == 0 && token.is("ORDER")) {
                return true;
            }
        }
        return false;
    }

    public boolean hasStar() {
        return items.stream().anyMatch(item -> item.name().equals("*"));
    }

    /** Gives a column another name. */
    public void rename(Item item, String name) {
        Token last = tokens.get(item.end() - 1);
        tokens.set(item.end() - 1, last.as((item.hasAlias() ? "" : last.text() + " AS ") + SqlText.name(name)));
    }

    public String query() {
        return Token.join(tokens);
    }
}
