package io.keyhit.error;

import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Phrases that many messages share. */
public final class Wording {
    private static final int LONGEST_VALUE = 80;
    private static final int LONGEST_LIST = 30;

    private Wording() {}

    /** A user's value in quotes: cut if long, and with no control character left to act on a terminal. */
    public static String quote(String value) {
        StringBuilder quoted = new StringBuilder("'");
        value.codePoints().limit(LONGEST_VALUE).forEach(point -> {
            switch (point) {
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                default -> quoted.appendCodePoint(Character.isISOControl(point) ? '\uFFFD' : point);
            }
        });
        return quoted.append(value.codePointCount(0, value.length()) > LONGEST_VALUE ? "...'" : "'")
                .toString();
    }

    /** As {@link #quote}, with the code points of characters that cannot be seen or told apart. */
    public static String spell(String value) {
        StringBuilder spelled = new StringBuilder();
        for (int at = 0; at < value.length(); at = value.offsetByCodePoints(at, 1)) {
            int point = value.codePointAt(at);
            boolean unseen = (Character.isSpaceChar(point) && point != ' ')
                    || Character.getType(point) == Character.FORMAT
                    || (point >= 0x300 && point < 0x370);
            if (unseen) {
                String digits = Integer.toHexString(point).toUpperCase(Locale.ROOT);
                spelled.append("<U+")
                        .append("0".repeat(Math.max(0, 4 - digits.length())))
                        .append(digits)
                        .append('>');
            } else {
                spelled.appendCodePoint(point);
            }
        }
        return quote(spelled.toString());
    }

    /** A sentence that names the choice nearest to what was written or, if none is near, lists them. */
    public static String suggest(String written, Collection<String> choices) {
        String wanted = written.toLowerCase(Locale.ROOT);
        int least = Math.min(4, Math.max(1, (wanted.length() + 1) / 2)) + 1;
        String nearest = null;
        for (String choice : choices) {
            int distance = new LevenshteinDistance(least - 1).apply(wanted, choice.toLowerCase(Locale.ROOT));
            if (distance >= 0) {
                nearest = choice;
                least = Math.max(distance, 1);
            }
        }
        if (nearest != null) {
            return "Did you mean " + nearest + "?";
        }
        return choices.isEmpty() ? "There are none." : "The choices are: " + list(choices) + ".";
    }

    public static String list(Collection<String> items) {
        String shown = items.stream().limit(LONGEST_LIST).collect(Collectors.joining(", "));
        return items.size() > LONGEST_LIST ? shown + " and " + (items.size() - LONGEST_LIST) + " more" : shown;
    }

    /** As in {@code 1 row} and {@code 12,000 rows}. */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    /** With thousands separators, and without the locale data that a formatter would load. */
    public static String number(long count) {
        StringBuilder digits = new StringBuilder().append(count);
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** As in {@code 40 seconds} and {@code 3 days}. */
    public static String duration(Duration time) {
        long seconds = Math.max(0, time.toSeconds());
        if (seconds < 2 * 60 * 60) {
            return seconds < 2 * 60 ? count(seconds, "second") : count(time.toMinutes(), "minute");
        }
        return time.toHours() < 48 ? count(time.toHours(), "hour") : count(time.toDays(), "day");
    }

    public static String bytes(long bytes) {
        return bytes < 10 << 20 ? number((bytes + 1023) >> 10) + " KiB" : number(bytes >> 20) + " MiB";
    }
}
