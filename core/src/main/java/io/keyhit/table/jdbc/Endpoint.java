package io.keyhit.table.jdbc;

import io.keyhit.error.Place;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database: a connection's settings, with their variables replaced.
 *
 * @param directory what a relative path in the URL is relative to
 * @param timeZone the job's own, if it names one
 */
public record Endpoint(
        String name,
        Place place,
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable Path driver,
        Path directory,
        @Nullable ZoneId timeZone) {
    /** The time zone of a session, in a database whose sessions have one by name. */
    ZoneId zone() {
        return timeZone == null ? ZoneOffset.UTC : timeZone;
    }

    /** Text from a driver, without the URL and without any password. */
    String redact(String text) {
        String redacted = text.replace(url, "the URL");
        for (String secret : UrlSecrets.in(url)) {
            redacted = hide(secret, redacted);
        }
        // A driver that takes a sign in a password for the end of it quotes the pieces.
        for (String piece : UrlSecrets.pieces(url)) {
            redacted = redacted.replaceAll("(?i)(?<!\\p{Alnum})" + Pattern.quote(piece) + "(?!\\p{Alnum})", "***");
        }
        return hide(password, redacted);
    }

    /** The URL without its passwords, which may change while the database stays the same. */
    String withoutSecrets() {
        return UrlSecrets.replace(url, secret -> "");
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
