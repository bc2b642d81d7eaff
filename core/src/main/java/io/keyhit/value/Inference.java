package io.keyhit.value;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.value.Sample.Example;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The type that untyped columns take where nothing typed decides it. */
public final class Inference {
    private static final String AS_TEXT = "Declared as text, it is compared letter by letter.";

    private Inference() {}

    /** Text, or a time type if all the columns hold dates and their spellings are known to differ. */
    public static Type forEquality(List<Sample> samples) {
        List<Sample> others = new ArrayList<>(samples);
        others.removeIf(sample -> sample.findDate(false) == null && !sample.isEmpty());
        if (!others.isEmpty()) {
            if (samples.size() == 2 && others.size() == 1) {
                refuseNearDates(samples.get(1 - samples.indexOf(others.get(0))), others.get(0));
            }
            return Type.TEXT;
        }
        return outline(samples) == DateOutline.MIXED || forms(samples).size() > 1 ? timeType(samples) : Type.TEXT;
    }

    /** The {@link DateOutline} of all dates among the values. */
    static long outline(List<Sample> samples) {
        long all = DateOutline.NONE;
        for (Sample sample : samples) {
            for (long outline : sample.dates().outlines()) {
                all = DateOutline.merge(all, outline);
            }
        }
        return all;
    }

    private static Set<Long> forms(List<Sample> samples) {
        Set<Long> forms = new HashSet<>();
        for (Sample sample : samples) {
            for (long outline : sample.dates().outlines()) {
                forms.add(DateOutline.form(outline));
            }
        }
        return forms;
    }

    /**
     * Stops where a column of dates meets one that nearly is, in another spelling, since as text none would be equal.
     */
    private static void refuseNearDates(Sample dates, Sample other) {
        Example odd = other.findDate(false);
        if (odd == null || dates.findNumber(false) == null) {
            return;
        }
        Set<Long> otherForms = forms(List.of(other));
        if (otherForms.isEmpty() ? isDisguisedDate(odd) : Collections.disjoint(forms(List.of(dates)), otherForms)) {
            throw KeyhitException.data(
                    odd + ", but is compared with the dates of column " + dates.column() + ". " + fix(odd, true, true));
        }
    }

    static boolean isDisguisedDate(Example example) {
        return Disguises.hasShortYear(example.value()) || Disguises.isSerialDate(example.value());
    }

    /** Number if every value is one, a time type if every value is one, text if no value has a digit or none has been sampled. */
    public static Type forOrder(List<Sample> samples) {
        // Columns that have no value at all may have any type, and stored caches know them as numbers.
        if (areUnknown(samples)) {
            return Type.TEXT;
        }
        if (areNumbers(samples)) {
            return Type.NUMBER;
        }
        if (areDates(samples)) {
            return timeType(samples);
        }
        Example withDigit = first(samples, sample -> sample.find(Inference::hasDigit));
        if (withDigit == null) {
            return Type.TEXT;
        }
        throw unclear(samples, withDigit);
    }

    public static boolean areNumbersOrDates(List<Sample> samples) {
        return !areEmpty(samples) && (areNumbers(samples) || areDates(samples));
    }

    /** Whether no value has been sampled although some may come, so that they could be anything. */
    public static boolean areUnknown(List<Sample> samples) {
        return samples.isEmpty() || (areEmpty(samples) && !areWhole(samples));
    }

    public static boolean areEmpty(List<Sample> samples) {
        for (Sample sample : samples) {
            if (!sample.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Whether no value comes after any of them. */
    public static boolean areWhole(List<Sample> samples) {
        for (Sample sample : samples) {
            if (!sample.isWhole()) {
                return false;
            }
        }
        return true;
    }

    public static boolean areNumbers(List<Sample> samples) {
        return first(samples, sample -> sample.findNumber(false)) == null;
    }

    static boolean isDate(String value) {
        return areDates(List.of(Sample.of(TextVector.of(value), "")));
    }

    public static boolean areDates(List<Sample> samples) {
        return first(samples, sample -> sample.findDate(false)) == null;
    }

    /** The narrowest of date, timestamp and instant that holds the dates among the values. */
    public static Type timeType(List<Sample> samples) {
        Type widest = Type.DATE;
        for (Sample sample : samples) {
            widest = widerTime(widest, sample.dates().type());
        }
        return widest;
    }

    public static Type widerTime(Type one, Type other) {
        return one == Type.INSTANT || other == Type.DATE ? one : other;
    }

    private static KeyhitException unclear(List<Sample> samples, Example withDigit) {
        Example number = first(samples, sample -> sample.findNumber(true));
        Example date = first(samples, sample -> sample.findDate(true));
        boolean ofDates = date != null && (number == null || !NumberParser.isNumber(date.value(), '.'));
        Example odd = withDigit;
        String finding = "which has a digit but is neither a number nor a date";
        if (ofDates || number != null) {
            odd = requireNonNull(first(samples, sample -> ofDates ? sample.findDate(false) : sample.findNumber(false)));
            finding = "while other values, such as "
                    + Wording.quote(requireNonNull(ofDates ? date : number).value()) + ", are "
                    + (ofDates ? "dates" : "numbers");
        }
        return KeyhitException.data(odd + ", " + finding + ", so it is not clear how to order the column. "
                + fix(odd, ofDates, ofDates || number != null));
    }

    /** Where the other values are {@code typed}, text is named last, since it would compare them differently. */
    private static String fix(Example odd, boolean ofDates, boolean typed) {
        String type = "text.";
        if (Disguises.hasShortYear(odd.value())) {
            type = "date DD/MM/RR, with its format. " + AS_TEXT;
        } else if (typed) {
            type = (ofDates ? "date" : "number") + ", which makes a value that does not fit a bad row. " + AS_TEXT;
        }
        String other = "";
        if (!ofDates && NumberParser.isNumber(odd.value(), ',')) {
            other = " Or set decimal_mark to ',' if that is the file's decimal mark.";
        } else if (odd.value().chars().noneMatch(Character::isDigit)) {
            other = " Or list " + Wording.quote(odd.value()) + " in nulls if it means no value.";
        }
        return "Declare its type in types (--type), as in " + odd.column() + ": " + type + other
                + disguise(odd, ofDates);
    }

    private static String disguise(Example odd, boolean ofDates) {
        if (ofDates && Disguises.isSerialDate(odd.value())) {
            return " " + Disguises.SERIAL_FIX;
        }
        if (!ofDates && Disguises.hasThousandsSeparators(odd.value())) {
            return " If its digits are only grouped, " + Disguises.THOUSANDS_FIX + ".";
        }
        return odd.isInFirstRow() && odd.value().chars().noneMatch(Character::isDigit)
                ? " If that is a row of units, remove it."
                : "";
    }

    static boolean hasDigit(byte[] bytes, long slice) {
        for (int at = Slice.start(slice); at < Slice.end(slice); at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Example first(List<Sample> samples, Function<Sample, @Nullable Example> search) {
        for (Sample sample : samples) {
            Example example = search.apply(sample);
            if (example != null) {
                return example;
            }
        }
        return null;
    }
}
