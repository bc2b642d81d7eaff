package io.keyhit.cli.report;

import io.keyhit.error.Wording;
import io.keyhit.plan.LookupPlan;
import io.keyhit.run.RunStats;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the page writes its figures. */
public final class Formats {
    private Formats() {}

    public static String time(double seconds) {
        if (seconds < 1) {
            return seconds > 0 && seconds < 0.0005 ? "<1 ms" : Math.round(seconds * 1000) + " ms";
        }
        long whole = Math.round(seconds);
        return seconds < 100 ? String.format(Locale.ROOT, "%.1f s", seconds) : whole / 60 + " min " + whole % 60 + " s";
    }

    /** Never rounded to all or nothing. */
    public static String percent(long part, long whole) {
        double share = part == 0 ? 0 : 100.0 * part / whole;
        if (part == 0 || part == whole) {
            return Math.round(share) + "%";
        }
        return share < 0.1 ? "<0.1%" : share > 99.9 ? ">99.9%" : String.format(Locale.ROOT, "%.1f%%", share);
    }

    /** A length in a bar that is 100 long. */
    public static String length(double part, double whole) {
        return String.format(Locale.ROOT, "%.2f", whole == 0 ? 0 : 100 * part / whole);
    }

    public static String value(@Nullable String value) {
        return value == null ? "NULL" : Wording.spell(value);
    }

    public static String strategy(RunStats.LookupStats lookup) {
        return lookup.strategy() + (lookup.cache() == LookupPlan.CacheState.REUSED ? ", reused" : "");
    }
}
