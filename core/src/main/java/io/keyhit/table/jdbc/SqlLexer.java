package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Splits a user's SQL into tokens. It knows strings, names, comments and brackets, and no grammar. */
final class SqlLexer {
    /** What a database has beyond the standard. */
    enum Feature {
        /** {@code $tag$...$tag$} and {@code E'...'}. */
        DOLLAR_STRINGS,
        /** {@code q'[...]'}. */
        DELIMITED_STRINGS,
        BACKSLASH_ESCAPES,
        BRACKET_NAMES,
        /** {@code #} starts one, and {@code --} only before a blank. */
        HASH_COMMENTS,
        NESTED_COMMENTS,
        /** A question mark is an operator, which the driver wants doubled. */
        QUESTION_OPERATORS
    }

    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        PARAMETER,
        SYMBOL
    }

    /**
     * One token.
     *
     * @param before what stands for the blanks and comments before it; a block comment is kept, since it may be a hint
     * @param depth the brackets around it, not counting itself
     */
    record Token(Kind kind, String text, String before, int depth) {
        boolean is(String word) {
            return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(word);
        }

        boolean isName() {
            return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Character.isDigit(text.charAt(0)));
        }
    }

    private final String sql;
    private final Place place;
    private final Set<Feature> features;
    private final Predicate<String> isParameter;
    private int at;

    private SqlLexer(Text sql, Set<Feature> features, Predicate<String> isParameter) {
        this.sql = sql.value();
        this.place = sql.place();
        this.features = features;
        this.isParameter = isParameter;
    }

    /** The tokens of one statement or condition, without the semicolons at its end. */
    static List<Token> tokens(Text sql, Set<Feature> features, Predicate<String> isParameter) {
        return new SqlLexer(sql, features, isParameter).tokens();
    }

    private List<Token> tokens() {
        List<Token> tokens = new ArrayList<>();
        int depth = 0;
        boolean ended = false;
        for (String before = skipBlanks(); at < sql.length(); before = skipBlanks()) {
            int start = at;
            Kind kind = next();
            String text = sql.substring(start, at);
            if (text.equals(";")) {
                ended = true;
                continue;
            }
            if (ended) {
                throw place.mistake("the SQL goes on after a semicolon. Write one statement.");
            }
            depth -= text.equals(")") ? 1 : 0;
            if (depth < 0) {
                throw place.mistake("the SQL has a ) without a ( before it.");
            }
            // Where two minus signs are no comment, the blank that stands for a comment after them would make them one.
            boolean secondMinus = before.isEmpty() && text.equals("-") && sql.startsWith("--", start - 1);
            tokens.add(new Token(kind, text, secondMinus ? " " : before, depth));
            depth += text.equals("(") ? 1 : 0;
        }
        if (depth > 0 || tokens.isEmpty()) {
            throw place.mistake(
                    depth > 0
                            ? "the SQL has a ( that is never closed. If YAML split it at a comma, put all of it in double quotes or under |-."
                            : "the SQL is empty.");
        }
        return tokens;
    }

    private String skipBlanks() {
        StringBuilder kept = new StringBuilder();
        while (at < sql.length()) {
            int start = at;
            if (sql.startsWith("/*", at)) {
                skipBlockComment();
                kept.append(sql, start, at);
                continue;
            }
            if (startsLineComment()) {
                while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
                    at++;
                }
            } else if (Character.isWhitespace(sql.charAt(at))) {
                at++;
            } else {
                break;
            }
            if (kept.isEmpty() || kept.charAt(kept.length() - 1) != ' ') {
                kept.append(' ');
            }
        }
        return kept.toString();
    }

    private boolean startsLineComment() {
        if (!features.contains(Feature.HASH_COMMENTS)) {
            return sql.startsWith("--", at);
        }
        return sql.charAt(at) == '#'
                || (sql.startsWith("--", at) && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' '));
    }

    private void skipBlockComment() {
        at += 2;
        for (int open = 1; open > 0; ) {
            if (at >= sql.length()) {
                throw place.mistake("the SQL has a comment that is never closed with */.");
            }
            int change = sql.startsWith("*/", at)
                    ? -1
                    : sql.startsWith("/*", at) && features.contains(Feature.NESTED_COMMENTS) ? 1 : 0;
            open += change;
            at += change == 0 ? 1 : 2;
        }
    }

    private Kind next() {
        char first = sql.charAt(at);
        if (first == '\'') {
            skipQuoted('\'', features.contains(Feature.BACKSLASH_ESCAPES));
            return Kind.STRING;
        }
        if (first == '"' || first == '`' || (first == '[' && features.contains(Feature.BRACKET_NAMES))) {
            skipQuoted(first == '[' ? ']' : first, first == '"' && features.contains(Feature.BACKSLASH_ESCAPES));
            return Kind.QUOTED_NAME;
        }
        if (first == '$') {
            return dollar();
        }
        if (!isWordPart(first)) {
            at++;
            return Kind.SYMBOL;
        }
        return prefixedString(Character.toLowerCase(first)) ? Kind.STRING : word();
    }

    private Kind word() {
        while (at < sql.length()
                && (isWordPart(sql.charAt(at)) || (sql.charAt(at) == '$' && !sql.startsWith("$$", at)))) {
            at++;
        }
        return Kind.WORD;
    }

    private boolean prefixedString(char prefix) {
        if (!sql.startsWith("'", at + 1) || at + 2 >= sql.length()) {
            return false;
        }
        if (prefix == 'q' && features.contains(Feature.DELIMITED_STRINGS)) {
            int bracket = "[({<".indexOf(sql.charAt(at + 2));
            skipPast((bracket < 0 ? sql.charAt(at + 2) : "])}>".charAt(bracket)) + "'", at + 3);
            return true;
        }
        if (prefix == 'e' && features.contains(Feature.DOLLAR_STRINGS)) {
            at++;
            skipQuoted('\'', true);
            return true;
        }
        return false;
    }

    /** {@code $$NAME} is a parameter, unless none is declared by that name and it can be the start of a string. */
    private Kind dollar() {
        boolean doubled = sql.startsWith("$$", at);
        int end = wordEnd(sql, at + (doubled ? 2 : 1));
        String tag = doubled ? "$$" : sql.startsWith("$", end) ? sql.substring(at, end + 1) : "";
        boolean isString =
                features.contains(Feature.DOLLAR_STRINGS) && !tag.isEmpty() && sql.indexOf(tag, at + tag.length()) >= 0;
        if (isString && !(doubled && isParameter.test(sql.substring(at + 2, end)))) {
            skipPast(tag, at + tag.length());
            return Kind.STRING;
        }
        boolean named = doubled && end > at + 2;
        at = named ? end : at + 1;
        return named ? Kind.PARAMETER : Kind.SYMBOL;
    }

    static int wordEnd(String text, int from) {
        int end = from;
        while (end < text.length() && isWordPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isWordPart(char character) {
        return character == '_' || Character.isLetterOrDigit(character) || Character.isSurrogate(character);
    }

    private void skipQuoted(char closing, boolean escapes) {
        for (at++; at < sql.length(); at++) {
            char character = sql.charAt(at);
            if (character == closing && (at + 1 == sql.length() || sql.charAt(at + 1) != closing)) {
                at++;
                return;
            }
            at += character == closing || (escapes && character == '\\') ? 1 : 0;
        }
        throw unclosed(String.valueOf(closing));
    }

    private void skipPast(String closing, int from) {
        int found = sql.indexOf(closing, from);
        if (found < 0) {
            throw unclosed(closing);
        }
        at = found + closing.length();
    }

    private KeyhitException unclosed(String closing) {
        return place.mistake("the SQL has a string or name that is never closed with " + closing
                + ". If YAML split or changed it, put all of it in double quotes or under |-.");
    }
}
