package io.keyhit.profile;

import io.keyhit.data.Names;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the user's names and paths so that they stay text in a job file. */
public final class Quoting {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_/]([A-Za-z0-9_./<>= -]*[A-Za-z0-9_])?");
    private static final Set<String> YAML_WORDS =
            Set.of("null", "true", "false", "yes", "no", "on", "off", "y", "n", "sysdate");
    private static final Set<String> KEYWORDS =
            Set.of("and", "or", "not", "between", "in", "is", "as", "ref", "null", "true", "false");

    private Quoting() {}

    /** A column's name in an expression. */
    public static String name(String name) {
        return WORD.matcher(name).matches() && !KEYWORDS.contains(Names.key(name))
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A YAML scalar, which may also stand in brackets or as a key. */
    public static String scalar(String text) {
        if (PLAIN.matcher(text).matches() && !YAML_WORDS.contains(Names.key(text))) {
            return text;
        }
        if (text.contains("\"") && text.codePoints().allMatch(Quoting::isPrintable)) {
            return "'" + text.replace("'", "''") + "'";
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints()
                .forEach(point -> quoted.append(
                        isPrintable(point)
                                ? (point == '"' || point == '\\' ? "\\" : "") + Character.toString(point)
                                : "\\u" + java.util.HexFormat.of().toHexDigits((char) point)));
        return quoted.append('"').toString();
    }

    /** Text that cannot leave its line. */
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        text.codePoints().forEach(point -> line.appendCodePoint(isPrintable(point) ? point : ' '));
        return line.toString();
    }

    private static boolean isPrintable(int point) {
        return !Character.isISOControl(point) && "\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(point) < 0;
    }
}
