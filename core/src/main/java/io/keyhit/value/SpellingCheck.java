package io.keyhit.value;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.value.CommonTimeReader.Order;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps dates that are compared as text in one spelling. A date in another is respelled where that is safe, and is a bad value
 * otherwise. Values in the sample's spelling, and those that are no dates, stay as they are.
 */
final class SpellingCheck implements LateCheck {
    /** The spelling that all operands of one comparison keep to. */
    static final class Expected {
        private final String example;
        private final long sampled;
        private final @Nullable DateTemplate template;
        private final boolean respells;

        /** Stands in for the template where a known spelling has none. */
        private final @Nullable CheckedDates checked;

        /** Later values may show what the samples do not, and must then agree with each other. */
        private final AtomicLong seen;

        /**
         * Takes the spelling from the sampled dates.
         *
         * @param example one of the sampled dates, or empty if there is none
         * @param outline that of all of them
         * @param mayRespell false where the text is ordered, which a time that the spelling cannot hold would upset
         */
        Expected(String example, long outline, boolean mayRespell) {
            boolean known = outline != DateOutline.NONE && outline != DateOutline.MIXED;
            this.example = example;
            this.template = known ? DateTemplate.of(example, outline) : null;
            this.checked = known && template == null ? new CheckedDates() : null;
            this.respells = mayRespell && template != null && template.canSpell();
            this.sampled = respells ? outline | DateOutline.PADDED : outline;
            this.seen = new AtomicLong(sampled);
        }

        /** Whether it is quick to see that a value needs no closer look. */
        private boolean passes(byte[] bytes, long slice) {
            return template != null ? template.fits(bytes, slice) : checked != null && checked.has(bytes, slice);
        }

        private boolean agreesWithSeen(long outline) {
            while (true) {
                long before = seen.get();
                long merged = DateOutline.merge(before, outline);
                if (merged == DateOutline.MIXED) {
                    return false;
                }
                if (merged == before || seen.compareAndSet(before, merged)) {
                    return true;
                }
            }
        }
    }

    private final Expected expected;
    private final Sample sample;
    private final Order ownOrder;
    private final boolean refusesSerials;

    /**
     * A check of the operand that has this sample.
     *
     * @param ownOrder the order of day and month that its own sample shows
     * @param refusesSerials whether a spreadsheet's serial number of a day is a bad value
     */
    SpellingCheck(Expected expected, Sample sample, Order ownOrder, boolean refusesSerials) {
        this.expected = expected;
        this.sample = sample;
        this.ownOrder = ownOrder;
        this.refusesSerials = refusesSerials;
    }

    @Override
    public Vector apply(Vector values, Selection rows, Misfits misfits) {
        TextVector text = (TextVector) values;
        DateTemplate template = expected.template;
        CommonTimeReader reader = new CommonTimeReader(Order.UNKNOWN);
        @Nullable LocalDateTime[] times = null;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!expected.passes(text.bytes(), text.slice(row))) {
                LocalDateTime time = inspect(text, row, reader, misfits);
                if (time != null) {
                    times = times == null ? new LocalDateTime[rows.batchSize()] : times;
                    times[row] = time;
                }
            }
        }
        return times == null || template == null ? text : respelled(text, rows, times, template);
    }

    private static TextVector respelled(
            TextVector text, Selection rows, @Nullable LocalDateTime[] times, DateTemplate template) {
        TextBuilder out = new TextBuilder(rows.batchSize());
        Selection present = text.notNull(rows);
        for (int i = 0; i < present.count(); i++) {
            int row = present.row(i);
            LocalDateTime time = times[row];
            if (time == null) {
                out.append(text, row);
            } else {
                template.spell(time, out);
            }
            out.end(row);
        }
        return out.build();
    }

    /** The row's time if it is to be respelled. */
    private @Nullable LocalDateTime inspect(TextVector text, int row, CommonTimeReader reader, Misfits misfits) {
        byte[] bytes = text.bytes();
        long slice = Slice.trim(bytes, text.slice(row));
        if (Slice.isNull(slice)) {
            return null;
        }
        if (!reader.readsFiniteDate(bytes, slice)) {
            inspectOther(text, row, slice, misfits);
            return null;
        }
        long outline = DateOutline.of(bytes, slice, reader.shown());
        if (DateOutline.merge(expected.sampled, outline) != DateOutline.MIXED) {
            if (requireAgreement(outline, text, row, misfits) && expected.checked != null) {
                expected.checked.add(bytes, text.slice(row));
            }
            return null;
        }
        Order order = DateOutline.order(expected.sampled);
        boolean reversed = order != Order.UNKNOWN && reader.shown() != Order.UNKNOWN && reader.shown() != order;
        boolean ambiguous = reader.isAmbiguous() && ownOrder == Order.UNKNOWN;
        if (reversed || ambiguous) {
            String finding = ambiguous
                    ? " may have the day or the month first, and is not spelled like "
                    : " has the day and the month in another order than dates such as ";
            boolean monthFirst = reader.shown() == Order.MONTH_FIRST;
            misfits.add(row, () -> text.describe(row) + finding + example() + ". " + nameFormat(text, row, monthFirst));
        } else if (expected.respells && !reader.hasOffset()) {
            CommonTimeReader settled = reader.isAmbiguous() ? new CommonTimeReader(ownOrder) : reader;
            settled.read(bytes, slice);
            return LocalDateTime.ofEpochSecond(settled.seconds(), settled.nanos(), ZoneOffset.UTC);
        } else if (expected.sampled != DateOutline.MIXED || !NumberParser.isNumber(text.string(row), '.')) {
            misfits.add(
                    row,
                    () -> text.describe(row) + " is a date in another spelling than " + example() + " of "
                            + Sample.FIRST_ROWS + ", so as text it would equal none of those. "
                            + LateValues.declareTime(sample));
        }
        return null;
    }

    /** A value that is no date is just text, unless it is a date that needs a format. */
    private void inspectOther(TextVector text, int row, long slice, Misfits misfits) {
        if (expected.sampled == DateOutline.MIXED) {
            return;
        }
        if (Disguises.hasShortYear(text.bytes(), slice)) {
            if (expected.sampled == DateOutline.NONE) {
                requireAgreement(DateOutline.SHORT_YEAR, text, row, misfits);
            } else {
                misfits.add(
                        row,
                        () -> text.describe(row) + " has a year of two digits, but is compared with dates such as "
                                + example() + ". Write it as those are or, if all dates of the column are like it, "
                                + "name their format in types (--type), as in " + sample.column() + ": date DD/MM/RR.");
            }
        } else if (refusesSerials && Disguises.isSerialDate(text.string(row))) {
            misfits.add(
                    row,
                    () -> text.describe(row) + " is compared with dates such as " + example() + ". "
                            + Disguises.SERIAL_FIX);
        }
    }

    private boolean requireAgreement(long outline, TextVector text, int row, Misfits misfits) {
        boolean agrees = expected.agreesWithSeen(outline);
        if (!agrees) {
            misfits.stop(
                    row,
                    () -> text.describe(row) + " is spelled unlike other dates that come after " + Sample.FIRST_ROWS
                            + ", so as text it would equal none of those. " + LateValues.declareTime(sample)
                            + " Add its format if it starts with the day or the month.");
        }
        return agrees;
    }

    private String example() {
        return Wording.quote(expected.example);
    }

    private String nameFormat(TextVector text, int row, boolean monthFirst) {
        return "Write it as those are or, if all dates of the column are like it, name their format in types (--type), as in "
                + sample.column() + ": " + DateSpelling.asType(text.string(row).strip(), monthFirst) + ".";
    }

    @Override
    public String signature() {
        return "spelled " + expected.sampled + " " + expected.respells;
    }

    /** That is so without a sampled date, and if none of them shows whether the day or the month comes first. */
    @Override
    public boolean learnsFromValues() {
        return expected.sampled == DateOutline.NONE
                || (DateOutline.order(expected.sampled) == Order.UNKNOWN
                        && expected.example.matches("(?s)[0-9]{1,2}\\D ?[0-9]{1,2}\\D.*"));
    }
}
