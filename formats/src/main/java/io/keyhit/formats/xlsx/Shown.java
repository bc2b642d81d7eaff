package io.keyhit.formats.xlsx;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a cell's format shows a number as. A workbook has no other sign of a date. */
enum Shown {
    NUMBER,
    DATE,
    TIMESTAMP,
    TIME,
    DURATION;

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|[\\\\_*].|general|am/pm|a/p|e[-+]");
    private static final Pattern ELAPSED = Pattern.compile("\\[(h++|m++|s++)]");
    private static final Pattern BRACKETS = Pattern.compile("\\[[^]]*+]");

    /** The ids from 27 to 36 and from 50 to 58 are East Asian, and those from 71 to 81 Thai. */
    static Shown ofBuiltIn(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> DATE;
            case 22, 77 -> TIMESTAMP;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            case 46, 79 -> DURATION;
            default -> NUMBER;
        };
    }

    /** What one section of a {@link NumberFormat}'s code shows. */
    static Shown ofSection(String code) {
        String bare = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        if (ELAPSED.matcher(bare).find()) {
            return DURATION;
        }
        String letters = BRACKETS.matcher(bare).replaceAll("");
        // Digits' places outside a fraction of a second make it a number, whatever unit follows them.
        if (letters.contains("#") || letters.replaceAll("s[.,]0++", "s").contains("0")) {
            return NUMBER;
        }
        boolean hasTime = letters.contains("h") || letters.contains("s");
        boolean hasDate = letters.contains("d") || letters.contains("y") || (!hasTime && letters.contains("m"));
        return hasDate ? hasTime ? TIMESTAMP : DATE : hasTime ? TIME : NUMBER;
    }
}
