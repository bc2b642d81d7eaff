package io.keyhit.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Slice;
import io.keyhit.error.KeyhitException;
import java.util.regex.Pattern;

/** Says how a column's dates are written. */
public final class DateSpelling {
    private static final Pattern PARTS = Pattern.compile("[0-9]+|[A-Za-z]+|.");
    private static final Pattern CLOCK =
            Pattern.compile("(?i)[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?(\\.[0-9]+)?( ?[AP]M)?(.*)");

    private DateSpelling() {}

    /** The spelling of the sample's first date, as in {@code DD/MM/YYYY}; two, if nothing settles the order of day and month. */
    public static String of(Sample sample) {
        Sample.Example example = sample.find((bytes, slice) -> Slice.length(slice) > 0
                && new String(bytes, Slice.start(slice), Slice.length(slice), UTF_8)
                        .chars()
                        .anyMatch(Character::isDigit));
        String date = example == null ? "" : example.value().strip();
        try {
            return of(date, sample.dates().order() == CommonTimeReader.Order.MONTH_FIRST);
        } catch (KeyhitException unsettled) {
            return of(date, false) + " or " + of(date, true);
        }
    }

    /** The entry of {@code types} for a column of dates like this one, as in {@code date DD/MM/YYYY}. */
    static String asType(String date, boolean monthFirst) {
        return (CLOCK.matcher(date).find() ? "timestamp " : "date ") + of(date, monthFirst);
    }

    private static String of(String date, boolean monthFirst) {
        java.util.regex.Matcher clock = CLOCK.matcher(date);
        if (!clock.find()) {
            return day(date, monthFirst);
        }
        return day(date.substring(0, clock.start()), monthFirst)
                + (clock.group(3) == null ? "HH24:MI" : "HH12:MI")
                + (clock.group(1) == null ? "" : ":SS")
                + (clock.group(2) == null
                        ? ""
                        : clock.group(2).length() <= 4 ? ".MS" : clock.group(2).length() <= 7 ? ".US" : ".NS")
                + (clock.group(3) == null ? "" : clock.group(3).replaceFirst("(?i)[AP]M", "AM"))
                + (clock.group(4).isEmpty() ? "" : " with an offset");
    }

    private static String day(String day, boolean monthFirst) {
        boolean named = day.matches(".*[A-Za-z]{3}.*");
        boolean monthNext = !named && (monthFirst || day.matches("[0-9]{4}.*"));
        StringBuilder spelling = new StringBuilder();
        for (java.util.regex.Matcher parts = PARTS.matcher(day); parts.find(); ) {
            String part = parts.group();
            if (!Character.isDigit(part.charAt(0))) {
                spelling.append(part.length() < 3 ? part : part.length() == 3 ? "MON" : "MONTH");
            } else if (part.length() > 2) {
                spelling.append(part.length() == 4 ? "YYYY" : "YYYYMMDD");
            } else {
                spelling.append(monthNext ? "MM" : "DD");
                monthNext = !named && !monthNext;
            }
        }
        return spelling.toString();
    }
}
