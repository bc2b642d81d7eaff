package io.keyhit.migrate.formula;

import io.keyhit.data.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the tables that a query reads, and the columns that it evidently names in each. */
public final class SqlColumns {
    private static final String NO_COLUMNS =
            "(?i)by|top|percent|nolock|sysdate|systimestamp|rownum|over|partition|minus|nulls|first|last|date|int|integer|varchar|\\$.*";

    private enum Clause {
        NONE,
        SELECT,
        FROM
    }

    private final List<Token> tokens;
    private final Map<String, Set<String>> columns = new LinkedHashMap<>();
    /** The tables by the keys of their names and aliases. */
    private final Map<String, String> tables = new HashMap<>();
    /** The positions of the tokens that name tables. */
    private final Set<Integer> ofTables = new HashSet<>();

    private SqlColumns(String sql) {
        this.tokens = Token.ofSql(sql);
    }

    /** The columns by the names of their tables, which are without owners. */
    public static Map<String, Set<String>> of(String sql) {
        SqlColumns query = new SqlColumns(sql);
        query.findTables();
        query.findColumns();
        return query.columns;
    }

    private Token at(int position) {
        return position >= 0 && position < tokens.size() ? tokens.get(position) : new Token("", "");
    }

    private boolean isName(int position) {
        return !at(position).name().isEmpty()
                && !SqlText.isReserved(at(position).text());
    }

    private void findTables() {
        Deque<Clause> outer = new ArrayDeque<>();
        Clause clause = Clause.NONE;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = at(i);
            if (token.is("(")) {
                outer.push(clause);
                clause = Clause.NONE;
            } else if (token.is(")") && !outer.isEmpty()) {
                clause = outer.pop();
            } else if (token.is("SELECT", "WHERE", "GROUP", "ORDER")) {
                clause = Clause.SELECT;
            } else if ((token.is("FROM") && clause == Clause.SELECT)
                    || (token.is(",", "JOIN") && clause == Clause.FROM)) {
                clause = Clause.FROM;
                addTable(i + 1);
            }
        }
    }

    private void addTable(int start) {
        int last = start;
        while (at(last + 1).is(".")) {
            last += 2;
        }
        if (!isName(last) || at(last + 1).is("(")) {
            return;
        }
        String table = at(last).name();
        int alias = last + (at(last + 1).is("AS") ? 2 : 1);
        tables.put(Names.key(table), table);
        if (isName(alias)) {
            tables.put(Names.key(at(alias).name()), table);
        }
        IntStream.rangeClosed(start, alias).forEach(ofTables::add);
        columns.putIfAbsent(table, new LinkedHashSet<>());
    }

    private void findColumns() {
        String only = columns.size() == 1 ? columns.keySet().iterator().next() : null;
        for (int i = 0; i < tokens.size(); i++) {
            boolean isAlias = at(i - 1).is("AS", ")", "END")
                    || (isName(i - 1) && !at(i - 1).text().matches(NO_COLUMNS));
            if (isName(i) && !ofTables.contains(i) && !isAlias && !at(i + 1).is("(", ".")) {
                String table = at(i - 1).is(".")
                        ? tables.get(Names.key(at(i - 2).name()))
                        : at(i).text().matches(NO_COLUMNS) ? null : only;
                if (table != null) {
                    Objects.requireNonNull(columns.get(table)).add(at(i).name());
                }
            }
        }
    }
}
