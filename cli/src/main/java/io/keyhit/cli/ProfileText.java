package io.keyhit.cli;

import io.keyhit.error.Wording;
import io.keyhit.profile.Count;
import io.keyhit.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A profile for people. An estimate has "about" before it, and a lower bound "at least". */
final class ProfileText {
    private static final int SHOWN = 3;

    private final StringBuilder text = new StringBuilder();

    private ProfileText() {}

    static String of(Profile profile, boolean isJob) {
        ProfileText page = new ProfileText();
        profile.tables().forEach(table -> page.table(table, isJob));
        profile.lookups().forEach(page::lookup);
        if (profile.badRows().count() > 0) {
            page.heading("steps");
            page.badRows(profile.badRows());
        }
        if (profile.obstacle() != null) {
            page.heading("The source's keys were not looked at, because the job stops before it reads them:");
            page.line("  " + profile.obstacle());
        }
        return page.text.toString();
    }

    private void heading(String heading) {
        text.append(text.isEmpty() ? "" : "\n");
        line(heading);
    }

    /** Names and values are the user's, and must not act on a terminal. */
    private void line(String line) {
        line.codePoints().forEach(point -> text.appendCodePoint(Character.isISOControl(point) ? '\uFFFD' : point));
        text.append('\n');
    }

    private void fact(String label, String value) {
        line("    " + label + " ".repeat(Math.max(1, 16 - label.length())) + value);
    }

    private void table(Profile.TableFacts table, boolean isJob) {
        heading(table.name() + (isJob ? " (" + String.join(", ", table.roles()) + ")" : "") + ": "
                + Wording.count(table.rows(), "row") + ", "
                + Wording.count(table.columns().size(), "column"));
        badRows(table.badRows());
        table.columns().forEach(column -> column(column, table.rows()));
    }

    private void badRows(Profile.BadRows bad) {
        if (bad.count() > 0) {
            line("  " + Wording.count(bad.count(), "bad row") + ", left out:");
            bad.examples().forEach(example -> line("    " + example));
        }
    }

    private void column(Profile.ColumnFacts column, long rows) {
        String lengths = column.shortest() == column.longest()
                ? Wording.number(column.longest())
                : Wording.number(column.shortest()) + " to " + Wording.number(column.longest());
        line("  " + column.name() + ": " + column.type() + (column.spelling().isEmpty() ? "" : " " + column.spelling())
                + ", " + Wording.number(column.nulls()) + " NULL"
                + (column.nulls() == 0 ? "" : share(column.nulls(), rows))
                + ", " + number(column.distinct()) + " distinct"
                + (column.nulls() == rows ? "" : ", length " + lengths));
        if (!column.patterns().isEmpty()) {
            fact("patterns", list(column.patterns()));
        }
        if (column.nulls() < rows) {
            boolean repeats = !column.commonest().isEmpty()
                    && column.commonest().get(0).count().value() > 1;
            fact(
                    "commonest",
                    repeats
                            ? list(column.commonest())
                            : column.distinct().exact() ? "no value repeats" : "no value stands out");
        }
        if (column.misfits().count() > 0) {
            fact(
                    "do not fit",
                    Wording.count(column.misfits().count(), "value") + "; "
                            + column.misfits().examples().get(0));
        }
    }

    private void lookup(Profile.LookupFacts lookup) {
        List<String> names = new ArrayList<>(lookup.keyNames());
        names.addAll(lookup.boundNames());
        heading("lookup " + lookup.name() + ": " + Wording.count(lookup.rows(), "row") + " of " + lookup.table()
                + (names.isEmpty() ? "" : ", by " + String.join(", ", names)));
        if (lookup.unmatchable() > 0) {
            fact(
                    "never match",
                    Wording.count(lookup.unmatchable(), "row") + ", for a NULL or a term on the reference alone");
        }
        Profile.Groups duplicates = lookup.duplicates();
        if (!names.isEmpty()) {
            fact(
                    "duplicate keys",
                    duplicates.repeated().value() == 0
                            ? none(duplicates.repeated())
                            : number(duplicates.repeated()) + ", in " + count(duplicates.repeatedRows(), "row") + ": "
                                    + list(duplicates.largest()));
        }
        if (lookup.overlaps() != null) {
            overlaps(lookup.overlaps());
        }
        if (lookup.keys() != null) {
            keys(lookup.keys());
        }
        Profile.Groups blocks = lookup.blocks();
        if (blocks != null) {
            fact(
                    "blocks",
                    number(blocks.distinct())
                            + (blocks.rows() == 0
                                    ? ""
                                    : ", of " + ProfileJson.meanRows(blocks).toPlainString()
                                            + " rows on average; the largest: " + list(blocks.largest())));
        }
        badRows(lookup.badRows());
    }

    private void overlaps(Profile.Overlaps overlaps) {
        fact(
                "overlaps",
                overlaps.rows().value() == 0
                        ? none(overlaps.rows())
                        : count(overlaps.rows(), "range") + " starting within another");
        overlaps.examples().forEach(example -> fact("", example));
        if (overlaps.empty() > 0) {
            fact("empty ranges", Wording.number(overlaps.empty()));
        }
    }

    private void keys(Profile.SharedKeys keys) {
        fact(
                "incoming rows",
                part(keys.probesFound(), Count.exactly(keys.probes())) + " have a key of the reference"
                        + (keys.nullProbes() == 0
                                ? ""
                                : "; " + Wording.number(keys.nullProbes()) + " with a NULL key"));
        fact("incoming keys", part(keys.common(), keys.incoming()) + " are in the reference");
        fact("reference keys", part(keys.common(), keys.reference()) + " are asked for");
        if (!keys.missing().isEmpty()) {
            fact(keys.incoming().exact() ? "missing" : "some missing", list(keys.missing()));
        }
        for (Profile.NearMiss miss : keys.nearMisses()) {
            fact(
                    "near misses",
                    count(miss.keys(), "key") + " in " + count(miss.rows(), "row") + " would match but for "
                            + miss.difference() + ", such as " + Wording.quote(miss.incoming()) + " and "
                            + Wording.quote(miss.reference()) + ". Use " + miss.setting() + ".");
        }
    }

    private static String none(Count count) {
        return count.exact() ? "none" : "none in a sample";
    }

    private static String part(Count part, Count whole) {
        return number(part) + " of " + number(whole) + (whole.value() == 0 ? "" : share(part.value(), whole.value()));
    }

    /** Only all is 100%, and only none is 0%. */
    private static String share(long part, long whole) {
        long tenths =
                Math.max(part == 0 ? 0 : 1, Math.min(part == whole ? 1000 : 999, Math.round(1000.0 * part / whole)));
        return " (" + (part > 0 && part < whole / 1000 ? "under " : "") + tenths / 10
                + (tenths % 10 == 0 ? "" : "." + tenths % 10) + "%)";
    }

    private static String number(Count count) {
        return (count.exact() ? "" : "about ") + Wording.number(count.value());
    }

    private static String count(Count count, String noun) {
        return (count.exact() ? "" : "about ") + Wording.count(count.value(), noun);
    }

    private static String list(List<Profile.Frequent> values) {
        return values.stream()
                .limit(SHOWN)
                .map(value ->
                        Wording.quote(value.value()) + " (" + (value.count().exact() ? "" : "at least ")
                                + Wording.number(value.count().value()) + ")")
                .collect(Collectors.joining(", "));
    }
}
