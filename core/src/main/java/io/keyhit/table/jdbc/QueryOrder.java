package io.keyhit.table.jdbc;

import io.keyhit.data.Names;
import io.keyhit.table.OrderItem;
import io.keyhit.table.jdbc.SqlLexer.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ORDER BY at the end of a query. */
final class QueryOrder {
    /** An item of the select list, as the {@linkplain #spelling spellings} of its tokens without its alias. */
    private record Selected(List<String> expression, String label) {}

    private static final List<String> AFTER_ITEMS = List.of("LIMIT", "OFFSET", "FETCH", "FOR", "OPTION", "WITH");

    private final List<Token> tokens;
    private final int start;
    private final int end;

    private QueryOrder(List<Token> tokens, int start) {
        this.tokens = tokens;
        this.start = start;
        this.end = firstOf(AFTER_ITEMS, start + 2);
    }

    /** Null if the query has none. */
    static @Nullable QueryOrder of(UserSql query) {
        List<Token> tokens = query.tokens();
        for (int at = tokens.size() - 3; at >= 0; at--) {
            if (tokens.get(at).depth() == 0
                    && tokens.get(at).is("ORDER")
                    && tokens.get(at + 1).is("BY")) {
                return new QueryOrder(tokens, at);
            }
        }
        return null;
    }

    /** The index of its first token. */
    int start() {
        return start;
    }

    /** Whether it also decides which rows there are, as it does before a LIMIT. */
    boolean choosesRows() {
        int list = firstOf(List.of("SELECT"), 0) + 1;
        boolean chooses = end < tokens.size();
        for (int at = list; at < Math.min(list + 2, start); at++) {
            chooses |= tokens.get(at).is("TOP") || tokens.get(at).is("ON");
        }
        return chooses;
    }

    /** Its items, or null if any is not one of the query's columns. */
    @Nullable
    List<OrderItem> items(List<String> columns) {
        List<Selected> selected = selectList();
        List<OrderItem> items = new ArrayList<>();
        for (List<Token> item : split(start + 2, end)) {
            int size = item.size();
            Boolean nullsFirst = (size > 2 && item.get(size - 2).is("NULLS"))
                    ? item.get(size - 1).is("FIRST")
                    : null;
            size -= nullsFirst == null ? 0 : 2;
            boolean descending = size > 1 && item.get(size - 1).is("DESC");
            size -= descending || (size > 1 && item.get(size - 1).is("ASC")) ? 1 : 0;
            int column = column(item.subList(0, size), selected, columns);
            if (column < 0) {
                return null;
            }
            items.add(new OrderItem(column, descending, nullsFirst));
        }
        return items;
    }

    private static int column(List<Token> item, List<Selected> selected, List<String> columns) {
        List<String> wanted = spelling(item);
        if (wanted.size() == 1 && wanted.get(0).matches("[0-9]{1,5}")) {
            int ordinal = Integer.parseInt(wanted.get(0));
            return ordinal <= columns.size() ? ordinal - 1 : -1;
        }
        List<String> labels = columns.stream().map(Names::key).toList();
        boolean isName = isQualifiedName(item);
        if (isName && item.size() == 1 && labels.contains(wanted.get(0))) {
            return labels.indexOf(wanted.get(0));
        }
        for (Selected candidate : selected) {
            List<String> expression = candidate.expression();
            if (expression.equals(wanted) || (isName && isSameColumn(expression, wanted))) {
                return selected.size() == labels.size()
                        ? selected.indexOf(candidate)
                        : labels.indexOf(candidate.label());
            }
            if (isName
                    && !expression.isEmpty()
                    && last(expression).equals("*")
                    && wanted.size() > 1
                    && (expression.size() == 1
                            || expression
                                    .subList(0, expression.size() - 1)
                                    .equals(wanted.subList(0, wanted.size() - 1)))) {
                return labels.indexOf(last(wanted));
            }
        }
        return -1;
    }

    /** A name without its table is that of only one table's column, or the database would have refused it. */
    private static boolean isSameColumn(List<String> one, List<String> other) {
        List<String> longer = one.size() == 1 ? other : one;
        return Math.min(one.size(), other.size()) == 1
                && longer.size() == 3
                && longer.get(1).equals(".")
                && last(one).equals(last(other));
    }

    private List<Selected> selectList() {
        int from = Math.min(start, firstOf(List.of("SELECT"), 0) + 1);
        from += tokens.get(from).is("DISTINCT") || tokens.get(from).is("ALL") ? 1 : 0;
        List<Selected> selected = new ArrayList<>();
        for (List<Token> item : split(from, Math.min(start, firstOf(List.of("FROM"), from)))) {
            int size = item.size();
            Token before = size > 1 ? item.get(size - 2) : null;
            boolean aliased = before != null
                    && last(item).isName()
                    && !last(item).is("END")
                    && (before.kind() != SqlLexer.Kind.SYMBOL || before.is(")"));
            int length = !aliased ? size : size - (item.get(size - 2).is("AS") ? 2 : 1);
            selected.add(new Selected(spelling(item.subList(0, length)), size == 0 ? "" : last(spelling(item))));
        }
        return selected;
    }

    private static boolean isQualifiedName(List<Token> item) {
        boolean is = item.size() % 2 == 1;
        for (int i = 0; i < item.size(); i++) {
            is &= i % 2 == 0 ? item.get(i).isName() : item.get(i).is(".");
        }
        return is;
    }

    /** Forms that are equal for tokens that mean the same. */
    private static List<String> spelling(List<Token> item) {
        return item.stream()
                .map(token -> token.isName() ? Names.key(Identifiers.unquote(token.text())) : token.text())
                .toList();
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }

    private int firstOf(List<String> words, int from) {
        int at = from;
        while (at < tokens.size()
                && !(tokens.get(at).depth() == 0 && words.stream().anyMatch(tokens.get(at)::is))) {
            at++;
        }
        return at;
    }

    private List<List<Token>> split(int from, int to) {
        List<List<Token>> items = new ArrayList<>();
        for (int first = from, at = from; at <= to; at++) {
            if (at == to || (tokens.get(at).depth() == 0 && tokens.get(at).is(","))) {
                items.add(tokens.subList(first, at));
                first = at + 1;
            }
        }
        return items;
    }
}
