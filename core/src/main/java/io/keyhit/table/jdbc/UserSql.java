package io.keyhit.table.jdbc;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.Text;
import io.keyhit.table.jdbc.SqlLexer.Kind;
import io.keyhit.table.jdbc.SqlLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL that a job holds, with a marker for each of its parameters. */
public final class UserSql {
    /**
     * A parameter's value as one of {@link SqlValues}, and as it was written.
     *
     * @param mayBeText whether it was taken for a number but is written as text would be
     */
    public record Parameter(String name, Object value, String text, boolean mayBeText) {}

    private final Place place;
    private final SqlDialect dialect;
    private final Map<String, Parameter> parameters;
    private final List<Token> tokens;

    /** The parameters are by {@link Names#key}. */
    public UserSql(Text written, SqlDialect dialect, Map<String, Parameter> parameters) {
        this.place = written.place();
        this.dialect = dialect;
        this.parameters = parameters;
        this.tokens = SqlLexer.tokens(written, dialect.syntax(), name -> parameters.containsKey(Names.key(name)));
    }

    List<Token> tokens() {
        return tokens;
    }

    List<String> names() {
        return tokens.stream()
                .filter(Token::isName)
                .map(token -> Identifiers.unquote(token.text()))
                .toList();
    }

    public Sql whole() {
        return before(tokens.size());
    }

    /** The tokens before the one of that index. */
    Sql before(int end) {
        StringBuilder text = new StringBuilder();
        List<Object> values = new ArrayList<>();
        for (int at = 0; at < end; at++) {
            Token token = tokens.get(at);
            refusePort(at);
            Object value = token.kind() == Kind.PARAMETER
                    ? valueOf(parameter(token.text().substring(2)))
                    : token.kind() == Kind.STRING ? quotedParameter(token.text()) : null;
            text.append(token.before())
                    .append(value != null ? marker(value, at) : token.is("?") ? questionMark() : token.text());
            if (value != null) {
                values.add(value);
            }
        }
        if (text.indexOf("${") >= 0 && namesParameterInBraces(text.toString())) {
            throw place.mistake(
                    "${...} is not replaced in SQL. Write $$NAME for a parameter's value, or use table, where ${NAME} may be part of the name.");
        }
        return new Sql(text.toString().strip(), values);
    }

    private String marker(Object value, int at) {
        boolean tested = at + 1 < tokens.size() && tokens.get(at + 1).is("IS");
        return tested ? dialect.typedMarker(value) : dialect.parameterMarker(value);
    }

    /** Databases compare a number with text each in their own way, and most without a word. */
    private Object valueOf(Parameter parameter) {
        if (parameter.mayBeText()) {
            throw place.mistake("the parameter " + parameter.name()
                    + " looks like a number but is written like text, and in SQL the two select different rows. Declare it as "
                    + parameter.name() + ": {type: text, default: ...}, or with type: number.");
        }
        return parameter.value();
    }

    /** Informatica pastes a value in the place of {@code ?name?}, in quotes or not. */
    private void refusePort(int at) {
        String text = tokens.get(at).text();
        if (text.equals("?") && at + 2 < tokens.size()) {
            Token name = tokens.get(at + 1);
            Token closing = tokens.get(at + 2);
            text += name.before() + name.text() + closing.before() + closing.text();
        }
        if (text.contains("?") && text.matches("('?)\\?[\\p{L}_][\\p{L}\\p{N}_]*+\\?\\1")) {
            throw place.mistake(
                    "the SQL has " + text
                            + ", which is how Informatica puts in an incoming column. Take that condition out of the SQL and write it in the lookup's match. For a parameter, write $$NAME.");
        }
    }

    private boolean namesParameterInBraces(String text) {
        return Pattern.compile("\\$\\{(\\w+)}")
                .matcher(text)
                .results()
                .anyMatch(name -> parameters.containsKey(Names.key(name.group(1))));
    }

    private Parameter parameter(String name) {
        Parameter parameter = parameters.get(Names.key(name));
        if (parameter == null) {
            List<String> names =
                    parameters.values().stream().map(Parameter::name).toList();
            throw place.mistake("the parameter " + name + " is not declared under parameters."
                    + (names.isEmpty() ? "" : " " + Wording.suggest(name, names)));
        }
        return parameter;
    }

    /** The text of the parameter that is all of a string, or null if the string names none. */
    private @Nullable String quotedParameter(String string) {
        for (int at = string.indexOf("$$", 1); at >= 0; at = string.indexOf("$$", at + 1)) {
            int end = SqlLexer.wordEnd(string, at + 2);
            String name = string.substring(at + 2, end);
            if (string.equals("'$$" + name + "'") && !name.isEmpty()) {
                return parameter(name).text();
            }
            if (parameters.containsKey(Names.key(name))) {
                throw place.mistake("$$" + name + " is inside the string " + string
                        + ", but a parameter is bound and never pasted. Join the parts in SQL, as in '%' || $$" + name
                        + ".");
            }
        }
        return null;
    }

    private String questionMark() {
        if (!dialect.syntax().contains(SqlLexer.Feature.QUESTION_OPERATORS)) {
            throw place.mistake(
                    "the SQL has a ?, for which there is no value. Write $$NAME for a parameter, and leave the keys of a lookup to its match.");
        }
        return "??";
    }
}
