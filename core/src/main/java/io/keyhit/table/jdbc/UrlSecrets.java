package io.keyhit.table.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Finds the passwords in a JDBC URL. Taking too little leaks one, and taking too much makes two databases look alike. */
public final class UrlSecrets {
    private static final String KEY = "(?:password|passwd|pwd|secret|token)\\w*+\\s*+=\\s*+";
    /** Up to the last {@code @} before the host. */
    private static final String BEFORE_HOST = "(\"[^\"]*+\"|[^@]*+(?:@[^@/?;(]*+(?=@))*+)@";

    private static final String PORT = "(?:\\d++|\\$\\{\\w++})[/;?,]";

    /** An option ends at the separator that it starts after. Each group is a password. */
    private static final Pattern SECRETS = Pattern.compile(
            String.join(
                    "|",
                    "[?&][\\w.]*?" + KEY + "([^&]++)",
                    "[(,][\\w.]*?" + KEY + "([^,)]++)",
                    KEY + "(?:\\{((?:[^}]|}})*+)}|((?:[^;]|(?<=\\\\);(?!\\w++=))++))",
                    "//[^/:@;?\\[(]*+:(?!" + PORT + ")" + BEFORE_HOST,
                    "^jdbc:oracle:\\w++:[^/@]*+/" + BEFORE_HOST),
            Pattern.CASE_INSENSITIVE);

    private UrlSecrets() {}

    /** The URL with something else in the place of each password. */
    public static String replace(String url, UnaryOperator<String> replacement) {
        StringBuilder replaced = new StringBuilder();
        int at = 0;
        for (java.util.regex.Matcher secrets = SECRETS.matcher(url); secrets.find(); ) {
            for (int group = 1; group <= secrets.groupCount(); group++) {
                if (secrets.group(group) != null) {
                    replaced.append(url, at, secrets.start(group)).append(replacement.apply(secrets.group(group)));
                    at = secrets.end(group);
                }
            }
        }
        return replaced.append(url, at, url.length()).toString();
    }

    public static List<String> in(String url) {
        List<String> secrets = new ArrayList<>();
        replace(url, secret -> {
            secrets.add(secret);
            return secret;
        });
        return secrets;
    }
}
