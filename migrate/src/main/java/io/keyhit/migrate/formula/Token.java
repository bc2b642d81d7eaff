package io.keyhit.migrate.formula;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A word, a number, a string or a sign of an expression or of SQL.
 *
 * @param before the blanks and comments before it
 */
public record Token(String before, String text) {
    private static final String NUMBER = "(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][+-]?[0-9]++)?";
    private static final String WORD = "[\\p{L}_$\\P{ASCII}&&[^\\h]][\\w$#@\\P{ASCII}&&[^\\h]]*+";
    private static final String SIGN = "<=|>=|<>|!=|\\^=|\\|\\||.";
    private static final Pattern IS_WORD = Pattern.compile(WORD);
    private static final Pattern OF_EXPRESSION = Pattern.compile(
            "(?s)((?:[\\s\\h]++|(?:--|//)[^\\n]*+)*+)('[^']*+'|" + NUMBER + "|" + WORD + "|" + SIGN + ")");
    private static final Pattern OF_SQL = Pattern.compile(
            "(?s)((?:[\\s\\h]++|--[^\\n]*+|/\\*.*?\\*/)*+)((?:'[^']*+')++|\"[^\"]*+\"|`[^`]*+`|\\[[^\\]]*+]|" + NUMBER
                    + "|" + WORD + "|" + SIGN + ")");

    /** What follows the last token is left out, so that more can be written after it. */
    public static List<Token> ofExpression(String expression) {
        return split(expression, OF_EXPRESSION);
    }

    public static List<Token> ofSql(String sql) {
        return split(sql, OF_SQL);
    }

    private static List<Token> split(String written, Pattern pattern) {
        String text = written.replace("\r\n", "\n").replace('\r', '\n');
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = pattern.matcher(text);
        for (int at = 0; matcher.region(at, text.length()).lookingAt(); at = matcher.end()) {
            tokens.add(new Token(matcher.group(1), matcher.group(2)));
        }
        return tokens;
    }

    static String join(List<Token> tokens) {
        return tokens.stream()
                .map(token -> token.before + token.text)
                .collect(Collectors.joining())
                .strip();
    }

    public boolean is(String... words) {
        return Arrays.stream(words).anyMatch(text::equalsIgnoreCase);
    }

    public boolean isWord() {
        return IS_WORD.matcher(text).matches();
    }

    boolean isString() {
        return text.length() > 1 && text.charAt(0) == '\'';
    }

    boolean isNumber() {
        return text.matches(NUMBER);
    }

    boolean isComparison() {
        return is("=", "<", ">", "<=", ">=", "<>", "!=", "^=");
    }

    /** The name that it is in SQL, or empty. */
    String name() {
        return isWord()
                ? text
                : text.length() > 2 && "\"`[".indexOf(text.charAt(0)) >= 0 ? text.substring(1, text.length() - 1) : "";
    }

    Token as(String other) {
        return new Token(before, other);
    }
}
