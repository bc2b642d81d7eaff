package io.keyhit.migrate.formula;

import io.keyhit.data.Names;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** SQL from a mapping. PowerCenter pastes parameters into it, where Keyhit binds them. */
public final class SqlText {
    private static final Set<String> RESERVED = Set.of(
            ("add all alter analyse analyze and any array as asc authorization between binary both case cast check collate column commit constraint"
                            + " create cross current_date current_time current_timestamp current_user default deferrable delete desc distinct do drop else end escape except"
                            + " exists false fetch for foreign freeze from full grant group having in index initially inner insert intersect into is isnull join lateral"
                            + " leading left like limit natural not nothing notnull null offset on only or order outer overlaps placing primary references returning right"
                            + " select session_user set similar some symmetric table then to trailing transaction true union unique update user using values verbose"
                            + " when where window with")
                    .split(" ", -1));
    private static final Pattern PARAMETER = Pattern.compile("\\$\\$\\w+");
    private static final Pattern AS_NUMBER = Pattern.compile("(?i)\\bTO_NUMBER\\s*\\(\\s*'(\\$\\$\\w+)'\\s*\\)");

    private SqlText() {}

    /** A name in SQL. It has quotes only if it needs them, so that the database folds its letter case. */
    public static String name(String name) {
        if (name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            return RESERVED.contains(Names.key(name)) ? '"' + Names.key(name) + '"' : name;
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static boolean isReserved(String word) {
        return RESERVED.contains(Names.key(word));
    }

    /** The names that some SQL has, by {@link Names#key}. */
    public static Set<String> namesIn(String sql) {
        return Token.ofSql(sql).stream().map(token -> Names.key(token.name())).collect(Collectors.toSet());
    }

    /** The last part of a name that may have an owner and quotes. */
    public static String lastName(String qualified) {
        String name = qualified.substring(qualified.lastIndexOf('.') + 1).strip();
        return name.matches("[\"\\[`].+[\"\\]`]") ? name.substring(1, name.length() - 1) : name;
    }

    /** Leaves out a closing semicolon or comment, and SQL Server's default schema. A parameter becomes a number in standard SQL. */
    public static String rewrite(String sql, Scope.Surroundings job) {
        String bound = AS_NUMBER
                .matcher(sql)
                .replaceAll(call -> Matcher.quoteReplacement(
                        job.kindOf(call.group(1)).isNumber()
                                ? call.group(1)
                                : "CAST(NULLIF('" + call.group(1) + "', '') AS DECIMAL(38, 10))"));
        List<Token> tokens = new ArrayList<>(Token.ofSql(bound));
        while (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";")) {
            tokens.remove(tokens.size() - 1);
        }
        List<Token> rewritten = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean qualifies = i + 2 < tokens.size()
                    && tokens.get(i + 1).is(".")
                    && (i == 0 || !tokens.get(i - 1).is("."));
            boolean isParameter = token.isWord() && token.text().startsWith("$$");
            if (token.is("{", ";", "?")
                    || (token.isWord() && token.text().matches("\\$(\\$\\$|PM|Param).*|.+\\$\\$.*"))
                    || (token.isString() && token.text().matches("(?s).*\\$(\\$\\$|PM|Param).*"))) {
                throw new Refusal("its SQL has " + token.text() + ", which only PowerCenter can make a statement of.");
            } else if (qualifies
                    && (Names.same(token.name(), "dbo")
                            || (isParameter && job.defaultOf(token.text()).isBlank()))) {
                if (isParameter) {
                    job.note("its SQL is without the schema " + token.text() + ", so the connection's own is used.");
                }
                i += 2;
                tokens.set(i, token.as(tokens.get(i).text()));
                i--;
            } else if (isParameter) {
                boolean isValue = !qualifies
                        && i > 0
                        && (tokens.get(i - 1).isComparison()
                                || tokens.get(i - 1).is("BETWEEN"));
                rewritten.add(token.as(parameter(token.text(), isValue, job)));
            } else {
                rewritten.add(token.isString() ? token.as(string(token.text(), job)) : token);
            }
        }
        return Token.join(rewritten);
    }

    private static String parameter(String name, boolean isValue, Scope.Surroundings job) {
        String written = job.defaultOf(name);
        if (job.kindOf(name) != Kind.TEXT) {
            return job.variable(name).text();
        } else if (isValue && written.matches("[0-9.-]*")) {
            job.note("its SQL has " + name + " as one value. Give it without the quotes that PowerCenter needs.");
            return job.variable(name).text();
        }
        if (written.isBlank()) {
            throw new Refusal(
                    "its SQL has " + name + " as a part of the statement, and a job's parameter can only be a value.");
        }
        job.note(name + " is a part of its SQL, so its default is written there: " + written);
        return written;
    }

    /** A parameter can be all of a string, so a longer one is joined from parts. */
    private static String string(String literal, Scope.Surroundings job) {
        String content = literal.substring(1, literal.length() - 1);
        List<String> parts = new ArrayList<>();
        int at = 0;
        for (MatchResult name : PARAMETER.matcher(content).results().toList()) {
            if (job.declares(name.group())) {
                parts.add(content.substring(at, name.start()));
                parts.add(job.variable(name.group()).text());
                at = name.end();
            }
        }
        parts.add(content.substring(at));
        return parts.stream()
                .filter(part -> !part.isEmpty())
                .map(part -> "'" + part + "'")
                .reduce((one, other) -> "CONCAT(" + one + ", " + other + ")")
                .orElse(literal);
    }
}
