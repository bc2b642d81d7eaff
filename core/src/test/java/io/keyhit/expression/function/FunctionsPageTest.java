package io.keyhit.expression.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.expression.BuiltIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/functions.md} the same as the definitions. */
class FunctionsPageTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final String EXAMPLE_TIME = "2024-02-09 15:04:05.123456789";

    private static final String RULES = """
            # Functions

            <!-- Made from the definitions by: mvn -pl core test -Dtest=FunctionsPageTest -Dkeyhit.updateDocs=true -->

            Expressions use Informatica's transformation language. These rules hold unless a function says otherwise:

            - Names ignore letter case. Arguments in `[ ]` are optional, and `...` stands for more of the same.
            - A NULL argument gives NULL.
            - An argument is converted to the type that it needs. Text that is not a number is a bad value, never 0.
            - Positions count from 1. Positions and lengths count Unicode code points.
            - Numbers are exact decimals. Half up means away from zero, and a fraction is rounded that way where a whole number is needed.
            - A value that cannot be computed makes a bad row. So does text past 64 MiB, a number past 1,000 digits or an exponent of 1,000 either way, and a date outside the years 1 to 9999. One call's text results past 256 MiB for a batch of rows stop the run.
            - A format, unit or pattern may vary by row. A format has at most 1,000 characters, and a replacement 1,000 groups. A bad one that is a constant is a mistake in the job.
            - A date stays a date when the unit is a constant, and a day or longer. Otherwise it becomes a timestamp. `infinity` and `-infinity` stay as they are, and have no parts or differences. A time with an offset is taken in the job's `time_zone`, or in UTC.
            - Patterns have RE2's syntax, which has no lookaround and no backreferences. One that is too large once its counted repeats are written out, such as `(a{1000}){1000}`, is refused.
            """;

    private static final String FORMAT_RULES = """

            ## Date formats

            `TO_CHAR`, `TO_DATE` and `IS_DATE` take these parts, in any letter case. Other text goes in double quotes; signs, `T` and `Z` need none. When a date is read, its separators need not be the format's, and a missing time of day is midnight.

            """;

    private static final String FORMAT_PARTS = """
            YYYY: Year
            YYY YY Y: The year's last digits. Read as 2000 to 2999, 2000 to 2099 and 2020 to 2029
            RR: The year's last two digits. Read as 1950 to 2049
            Q: Quarter
            MM: Month
            MONTH MON: The month's English name
            WW W: Week of the year and of the month, in sevens from its first day
            DDD DD: Day of the year and of the month
            D: Day of the week, from Sunday as 1
            DAY DY: The day's English name
            J: Julian day
            HH24: Hour, 0 to 23
            HH12 HH: Hour, 1 to 12
            AM PM A.M. P.M.: Before or after noon
            MI: Minute
            SS: Second
            SSSSS: Seconds since midnight
            MS US NS: The fraction of a second, in 3, 6 and 9 digits
            """;

    @Test
    void pageMatchesTheDefinitions() throws IOException {
        String page = RULES + families() + units() + formats();
        if (Boolean.getBoolean("keyhit.updateDocs")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("%s, which -Dkeyhit.updateDocs=true rewrites", PAGE)
                .isEqualTo(page);
    }

    private static String families() {
        StringBuilder text = new StringBuilder();
        for (Functions.Family family : Functions.families()) {
            text.append("\n## ").append(family.title()).append("\n\n").append(header("Function", "Result"));
            for (BuiltIn function : family.functions()) {
                text.append(row(code(Stream.of(function.signature())), function.description()));
            }
        }
        return text.toString();
    }

    private static String units() {
        StringBuilder text =
                new StringBuilder("\n## Date units\n\n").append(header("Unit", "Written in single quotes as"));
        for (DateUnit unit : DateUnit.values()) {
            text.append(
                    row(StringUtils.capitalize(unit.name().toLowerCase(Locale.ROOT)), code(unit.spellings().stream())));
        }
        return text.toString();
    }

    private static String formats() {
        StringBuilder text = new StringBuilder(FORMAT_RULES).append(header("Part", "Meaning", "For " + EXAMPLE_TIME));
        for (String line : FORMAT_PARTS.lines().toList()) {
            String[] sides = line.split(": ", 2);
            List<String> parts = List.of(sides[0].split(" ", -1));
            text.append(row(code(parts.stream()), sides[1], code(parts.stream().map(FunctionsPageTest::example))));
        }
        return text.toString();
    }

    private static String example(String part) {
        return new CaseTable()
                .evaluate("TO_CHAR('" + EXAMPLE_TIME + "', '" + part + "')", 1)
                .get(0);
    }

    private static String code(Stream<String> items) {
        return items.collect(Collectors.joining("`, `", "`", "`"));
    }

    private static String header(String... titles) {
        return row(titles) + "|---".repeat(titles.length) + "|\n";
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
