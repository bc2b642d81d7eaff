package io.keyhit.value;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.value.CommonTimeReader.Order;
import io.keyhit.value.Sample.Example;
import io.keyhit.value.SpellingCheck.Expected;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the checks for values that come after the samples from which {@link Inference} has taken a comparison's type. A
 * conversion to a number or a time refuses what does not fit by itself, so only text needs them.
 *
 * <p>An operand is given as its samples, of which it has at least one. Each gets a check, or null if it needs none.
 */
public final class LateValues {
    private LateValues() {}

    /** No check for each of so many operands, in a list that may be changed. */
    public static List<@Nullable LateCheck> none(int operands) {
        List<@Nullable LateCheck> checks = new ArrayList<>();
        for (int i = 0; i < operands; i++) {
            checks.add(null);
        }
        return checks;
    }

    /** For operands that are ordered as text because no sampled value has a digit. */
    public static List<@Nullable LateCheck> ofOrder(List<List<Sample>> operands) {
        boolean unsampled = Inference.areEmpty(all(operands));
        AtomicReference<UnsampledOrder.@Nullable FirstValue> first = new AtomicReference<>();
        List<@Nullable LateCheck> checks = new ArrayList<>();
        for (List<Sample> operand : operands) {
            Sample sample = operand.getFirst();
            checks.add(
                    unsampled
                            ? new UnsampledOrder(sample, first)
                            : Inference.areWhole(operand) ? null : new DigitCheck(sample));
        }
        return checks;
    }

    /** For operands that are compared as text although their samples hold nothing but dates. */
    public static List<@Nullable LateCheck> ofDates(List<List<Sample>> operands, boolean ordered) {
        List<Sample> samples = all(operands);
        if (Inference.areWhole(samples)) {
            return none(operands.size());
        }
        Expected expected = expected(samples, !ordered);
        boolean spelled = !Inference.areNumbers(samples);
        List<@Nullable LateCheck> checks = new ArrayList<>();
        for (List<Sample> operand : operands) {
            checks.add(new SpellingCheck(
                    expected,
                    operand.getFirst(),
                    DateOutline.order(Inference.outline(operand)),
                    spelled && Inference.areEmpty(operand)));
        }
        return checks;
    }

    /** For untyped operands that are tested for equality as text. Plain text against plain text gets none. */
    public static List<@Nullable LateCheck> ofEquality(List<List<Sample>> operands) {
        if (Inference.areDates(all(operands))) {
            return ofDates(operands, false);
        }
        List<@Nullable LateCheck> checks = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            checks.add(operands.size() == 2 ? ofNearDates(operands.get(i), operands.get(1 - i)) : null);
        }
        return checks;
    }

    /** For an operand that has shown no date so far, where one would have made {@link Inference} refuse the comparison. */
    private static @Nullable LateCheck ofNearDates(List<Sample> own, List<Sample> other) {
        boolean againstDates = Inference.areDates(other) && !Inference.areNumbers(other);
        if (!(againstDates || Inference.areEmpty(own))
                || Inference.outline(own) != DateOutline.NONE
                || Inference.areWhole(own)) {
            return null;
        }
        long outline = Inference.outline(other);
        Expected expected = null;
        if (outline == DateOutline.NONE) {
            Example odd = other.getFirst().findDate(false);
            if (odd != null && Inference.isDisguisedDate(odd)) {
                expected = new Expected(odd.value(), DateOutline.MIXED, false);
            }
        } else if (againstDates || !NumberParser.isNumber(firstDate(other), '.')) {
            expected = expected(other, true);
        } else {
            // Eight digits among other values may be no date at all, so nothing is respelled to equal them.
            expected = new Expected(firstDate(other), DateOutline.MIXED, false);
        }
        return expected == null ? null : new SpellingCheck(expected, own.getFirst(), Order.UNKNOWN, false);
    }

    private static Expected expected(List<Sample> samples, boolean mayRespell) {
        return new Expected(firstDate(samples), Inference.outline(samples), mayRespell);
    }

    private static String firstDate(List<Sample> samples) {
        for (Sample sample : samples) {
            Example date = sample.dates().first();
            if (date != null) {
                return date.value().strip();
            }
        }
        return "";
    }

    private static List<Sample> all(List<List<Sample>> operands) {
        List<Sample> samples = new ArrayList<>();
        for (List<Sample> operand : operands) {
            samples.addAll(operand);
        }
        return samples;
    }

    /** A conversion to an inferred type, whose complaints say that it was inferred and how to choose another. */
    public static Conversion explained(Conversion conversion, Sample sample) {
        return new Explained(conversion, sample);
    }

    private record Explained(Conversion conversion, Sample sample) implements Conversion {
        @Override
        public Vector apply(Vector values, Selection rows, Misfits misfits) {
            return conversion.apply(
                    values,
                    rows,
                    (row, problem) ->
                            misfits.add(row, () -> problem.get() + advice(((TextVector) values).string(row))));
        }

        private String advice(String value) {
            String inferred = " The column's type was inferred from " + Sample.FIRST_ROWS + ". ";
            if (Inference.isDate(value)) {
                // A conversion to a time says itself what is wrong with a date.
                return conversion instanceof TextToNumber
                        ? inferred + "If it holds dates, declare that in types (--type), as in " + sample.column()
                                + ": timestamp."
                        : "";
            }
            return inferred + "If this means no value, list it in nulls. " + declareText(sample);
        }
    }

    static String declareText(Sample sample) {
        return "To compare it letter by letter, declare it in types (--type), as in " + sample.column() + ": text.";
    }

    static String declareTime(Sample sample) {
        return "Declare its type in types (--type), as in " + sample.column() + ": timestamp.";
    }
}
