package io.keyhit.table.jdbc;

import io.keyhit.error.Place;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database: a connection's settings, with their variables replaced.
 *
 * @param directory what a relative path in the URL is relative to
 * @param zone the time zone of the database session
 */
public record Endpoint(
        String name,
        Place place,
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable Path driver,
        Path directory,
        ZoneId zone) {
    private static final Pattern SECRETS = Pattern.compile(
            "(?i)(?:password|passwd|pwd|secret|token)\\w*\\s*=\\s*(?:\\{((?:[^}]|}})*+)}|([^;&]++))|//[^/:@]*+:(.+)@|:\\w++/([^/].*)@");

    /** Text from a driver, without the URL and without any password. */
    String redact(String text) {
        String redacted = text.replace(url, "the URL");
        java.util.regex.Matcher secrets = SECRETS.matcher(url);
        while (secrets.find()) {
            for (int group = 1; group <= secrets.groupCount(); group++) {
                redacted = hide(secrets.group(group), redacted);
            }
        }
        return hide(password, redacted);
    }

    /** The URL without its passwords, which may change while the database stays the same. */
    String withoutSecrets() {
        return SECRETS.matcher(url)
                .replaceAll(secret -> secret.group(3) == null && secret.group(4) == null
                        ? ""
                        : java.util.regex.Matcher.quoteReplacement(
                                secret.group().replace(secret.group(secret.group(3) == null ? 4 : 3), "")));
    }

    /** A URL with something else in the place of each password. */
    public static String replaceSecrets(String url, UnaryOperator<String> replacement) {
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

    private static String hide(@Nullable String secret, String text) {
        return secret == null || secret.isEmpty()
                ? text
                : Pattern.compile(secret, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                        .matcher(text)
                        .replaceAll("***");
    }

    @Override
    public String toString() {
        return "connection " + name;
    }
}
