package io.keyhit.expression;

import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.value.Inference;
import io.keyhit.value.LateCheck;
import io.keyhit.value.LateValues;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the types and samples of some operands say together: the type that they are compared or chosen in. */
final class Operands {
    private Operands() {}

    static Type comparisonType(List<Bound> operands, boolean ordered) {
        Type type = widestTyped(operands);
        if (type == Type.NULL) {
            type = ordered ? Inference.forOrder(samples(operands)) : Inference.forEquality(samples(operands));
        } else if (type == Type.TEXT && comparesQuotedDates(operands)) {
            type = ordered ? Type.TIMESTAMP : Inference.forEquality(samples(operands));
        }
        if (!type.isTime()) {
            return type;
        }
        boolean instant = type == Type.INSTANT || Inference.timeType(samples(operands)) == Type.INSTANT;
        return instant ? Type.INSTANT : Type.TIMESTAMP;
    }

    /** The language has no date literal, so a date in quotes against a column of dates is meant as a date. */
    private static boolean comparesQuotedDates(List<Bound> operands) {
        return quoteOnlyDates(operands)
                && Inference.areDates(samples(operands))
                && !Inference.areNumbers(samples(operands));
    }

    /** Whether some operand is untyped, and all text among them is a date in quotes. */
    private static boolean quoteOnlyDates(List<Bound> operands) {
        boolean hasColumn = false;
        for (Bound operand : operands) {
            if (operand.type() == Type.TEXT
                    && (operand.constant() == null || !Inference.areDates(samples(List.of(operand))))) {
                return false;
            }
            hasColumn |= operand.type() == Type.UNTYPED;
        }
        return hasColumn;
    }

    static Type commonType(List<Bound> values) {
        Type type = widestTyped(values);
        List<Sample> samples = samples(values);
        if (type == Type.TEXT && standsInForUntyped(values)) {
            return Type.UNTYPED;
        }
        boolean untyped = false;
        boolean integers = true;
        for (Bound value : values) {
            untyped |= value.type() == Type.UNTYPED;
            integers &= value.type() == Type.INTEGER || value.type() == Type.NULL;
            boolean otherKind = value.type() == Type.TEXT
                    ? !type.isTime() || value.constant() == null
                    : !value.type().isText() && value.type().isTime() != type.isTime();
            if (otherKind) {
                return Type.TEXT;
            }
        }
        if (type.isTime()) {
            return Inference.areDates(samples) ? Inference.widerTime(type, Inference.timeType(samples)) : Type.TEXT;
        }
        if (type == Type.NUMBER) {
            return integers ? Type.INTEGER : Inference.areNumbers(samples) ? type : Type.TEXT;
        }
        return type == Type.NULL && untyped ? Type.UNTYPED : type;
    }

    /** Whether all text among the values is a number or date in quotes, as in {@code IIF(ISNULL(qty), '0', qty)}. */
    private static boolean standsInForUntyped(List<Bound> values) {
        boolean untyped = false;
        for (Bound value : values) {
            if (value.type() == Type.TEXT && value.constant() == null) {
                return false;
            }
            untyped |= value.type() == Type.UNTYPED;
        }
        return untyped && Inference.areNumbersOrDates(samples(values));
    }

    /** A time type before a number before a boolean before text; NULL if nothing is typed. */
    private static Type widestTyped(List<Bound> operands) {
        Type widest = Type.NULL;
        for (Bound operand : operands) {
            Type type = operand.type();
            if (type.isTime()) {
                widest = widest.isTime() ? Inference.widerTime(widest, type) : type;
            } else if (type.isNumber() && !widest.isTime()) {
                widest = Type.NUMBER;
            } else if ((type == Type.BOOLEAN && widest.isText()) || (type == Type.TEXT && widest == Type.NULL)) {
                widest = type;
            }
        }
        return widest;
    }

    /** The samples of the untyped operands and of constant text. */
    static List<Sample> samples(List<Bound> operands) {
        Set<Sample> samples = new LinkedHashSet<>();
        for (Bound operand : operands) {
            samples.addAll(operand.column().samples());
            if (operand.type() == Type.TEXT && operand.constant() instanceof TextVector constant) {
                samples.add(Sample.of(constant, operand.column().name()));
            }
        }
        return List.copyOf(samples);
    }

    /** Whether nothing but samples decides the type that they are compared in. */
    static boolean areInferred(List<Bound> operands) {
        Type type = widestTyped(operands);
        return type == Type.NULL || (type == Type.TEXT && quoteOnlyDates(operands));
    }

    /** For operands that are compared as text, the check that each needs of its values past the sample, or null. */
    static List<@Nullable LateCheck> lateChecks(List<Bound> operands, boolean ordered) {
        List<List<Sample>> sampled = new ArrayList<>();
        List<@Nullable LateCheck> checks = LateValues.none(operands.size());
        if (!areInferred(operands)) {
            return checks;
        }
        for (Bound operand : operands) {
            if (operand.type() != Type.NULL) {
                sampled.add(ownSamples(operand));
            }
        }
        List<@Nullable LateCheck> found;
        if (widestTyped(operands) == Type.NULL) {
            found = ordered ? LateValues.ofOrder(sampled) : LateValues.ofEquality(sampled);
        } else if (Inference.areDates(samples(operands))) {
            found = LateValues.ofDates(sampled, ordered);
        } else {
            return checks;
        }
        for (int i = 0, next = 0; i < operands.size(); i++) {
            LateCheck check = operands.get(i).type() == Type.NULL ? null : found.get(next++);
            checks.set(i, operands.get(i).type() == Type.UNTYPED ? check : null);
        }
        return checks;
    }

    /** An operand's samples. The keys that a program probes with have none, so all of them come late. */
    static List<Sample> ownSamples(Bound operand) {
        List<Sample> samples = samples(List.of(operand));
        return samples.isEmpty() ? List.of(Sample.unknown(operand.column().name())) : samples;
    }
}
