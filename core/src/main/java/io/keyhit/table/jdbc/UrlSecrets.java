package io.keyhit.table.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

    /** A password before the host that starts like a port. It may also be a port and a database with an {@code @} in its name. */
    private static final Pattern LOGIN = Pattern.compile("^[^/]*+//[^/:@;?\\[(]*+:(\\d++[/;?,][^=]*)@");

    /** A secret option and all that follows it up to the next option, which may be the rest of the secret. */
    private static final Pattern OPTION = Pattern.compile("(?i)" + KEY + "(.*?)(?=[&;][\\w.]++=|$)");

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

    /** The stretches between the signs of a URL in all that may be a password. It errs towards too much, so it is only for hiding them. */
    static List<String> pieces(String url) {
        List<String> secrets = in(url);
        for (Pattern possible : List.of(LOGIN, OPTION)) {
            possible.matcher(url).results().forEach(found -> secrets.add(found.group(1)));
        }
        return secrets.stream()
                .flatMap(secret -> Stream.of(secret.split("[/:@?&;#,=(){}\\[\\]\\\\\\s]")))
                .filter(piece -> !piece.isEmpty())
                .toList();
    }
}
