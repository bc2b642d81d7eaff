package io.keyhit.expression;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.Code;
import io.keyhit.value.Collation;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Inference;
import io.keyhit.value.LateCheck;
import io.keyhit.value.LateValues;
import io.keyhit.value.Lineage;
import io.keyhit.value.Provenance;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the operands of one expression the types that their uses need.
 *
 * @param collation how its comparisons treat text and NULL
 * @param ofMatch whether it is a term of a match
 * @param subject the column that it computes, or empty
 */
public record Typing(Environment environment, Code code, Collation collation, boolean ofMatch, String subject) {
    /** The operand as a type, or a mistake if no value of its type could be one. */
    public Bound convert(Bound operand, Type type) {
        if (operand.type() == type || (operand.type() == Type.INTEGER && type == Type.NUMBER)) {
            return operand;
        }
        if (type.isNumber() && operand.evaluator() instanceof TypedByUse value) {
            return value.asNumber().get();
        }
        Conversion conversion = environment.conversions().between(operand.column(), type);
        if (conversion == null) {
            throw code.mistake(
                    operand.at(),
                    type == Type.INSTANT && operand.type().isTime()
                            ? "this time has no offset, and is compared with one that has. Name its zone in the job's time_zone."
                            : "this is " + operand.type().description() + ", but " + type.description() + " is needed. "
                                    + advice(operand.type(), type));
        }
        return apply(conversion, operand, type);
    }

    private Bound apply(Conversion conversion, Bound operand, Type type) {
        String blamed = operand.column().name().isEmpty()
                ? blamed(List.of(operand))
                : operand.column().name();
        Evaluator converted = new Converted(
                operand.evaluator(),
                conversion,
                blamed,
                operand.source() == Bound.Source.REFERENCE,
                operand.provenance());
        Column column = new Column(operand.column().name(), type).from(Lineage.computed(operand.provenance()));
        Bound result = new Bound(column, converted, operand.source(), operand.at());
        return operand.constant() == null ? result : computeNow(result, operand.source() == Bound.Source.LITERAL);
    }

    private static String advice(Type found, Type needed) {
        if (needed.isTime()) {
            return "Write a date in single quotes, or convert with TO_DATE(TO_CHAR(value), format).";
        }
        return found.isTime() ? "Use DATE_DIFF, ADD_TO_DATE or GET_DATE_PART to compute with dates." : "";
    }

    /** The operand as a date or timestamp, with an instant moved to the job's clock. */
    public Bound localTime(Bound operand) {
        Bound time = convert(operand, timeType(operand));
        return time.type() == Type.INSTANT ? convert(time, Type.TIMESTAMP) : time;
    }

    private static Type timeType(Bound operand) {
        if (operand.type().isTime()) {
            return operand.type();
        }
        List<Sample> samples = Operands.samples(List.of(operand));
        return samples.isEmpty() ? Type.TIMESTAMP : Inference.timeType(samples);
    }

    /** Operands that are compared with each other, in one type and, if it is text, in their normal form. */
    public List<Bound> comparable(List<Bound> operands, boolean ordered) {
        Type type = Operands.comparisonType(operands, ordered);
        List<@Nullable LateCheck> checks = type == Type.TEXT ? Operands.lateChecks(operands, ordered) : List.of();
        boolean inferred = Operands.areInferred(operands);
        List<Bound> converted = new ArrayList<>();
        for (Bound operand : operands) {
            if (ofMatch && operand.column().lineage().databaseText() && (type.isNumber() || type.isTime())) {
                throw textAgainst(type, operand);
            }
            if (type == Type.TEXT) {
                LateCheck check = checks.get(converted.size());
                converted.add(normalized(check == null ? operand : apply(check, operand, type)));
            } else {
                converted.add(compared(operand, type, inferred));
            }
        }
        return converted;
    }

    /** As {@link #convert}, to a type that the operand's sample has chosen, which a later value may not fit. */
    public Bound inferred(Bound operand, Type type) {
        return compared(operand, type, true);
    }

    private Bound compared(Bound operand, Type type, boolean inferred) {
        List<Sample> samples = operand.column().samples();
        if (operand.type() != Type.UNTYPED || samples.isEmpty() || operand.evaluator() instanceof TypedByUse) {
            return convert(operand, type);
        }
        Conversion conversion = environment.conversions().fromText(samples, type, null);
        return apply(inferred ? LateValues.explained(conversion, samples.getFirst()) : conversion, operand, type);
    }

    /** The check that {@link #comparable} has put on an operand's values past its sample, if any. */
    public static @Nullable LateCheck lateCheck(Bound compared) {
        Evaluator text = compared.evaluator() instanceof Normalized normal ? normal.text() : compared.evaluator();
        return text instanceof Converted converted && converted.conversion() instanceof LateCheck check ? check : null;
    }

    /** Databases disagree on whether '007' is 7, so the job has to say. */
    private KeyhitException textAgainst(Type type, Bound text) {
        String name = text.column().name();
        String conversion = type.isNumber() ? "TO_DECIMAL(" + name + ")" : "TO_DATE(" + name + ", 'YYYY-MM-DD')";
        return code.mistake(
                text.at(),
                name + " is text in its database, but is compared with " + (type.isNumber() ? "a number" : "a date")
                        + ". Write " + conversion
                        + " to compare values, or put TO_CHAR(...) around the other side to compare text.");
    }

    /** Text as the collation sees it; other types as they are. */
    public Bound normalized(Bound operand) {
        if (!operand.type().isText()) {
            return operand;
        }
        Evaluator text = operand.evaluator();
        Evaluator normal = collation.changesText() ? new Normalized(text, collation) : text;
        Bound result =
                new Bound(new Column(operand.column().name(), Type.TEXT), normal, operand.source(), operand.at());
        return operand.constant() == null ? result : computeNow(result, false);
    }

    /** Values of which one is chosen for each row, in one type. Each keeps its spelling. */
    public List<Bound> common(List<Bound> values) {
        Type type = Operands.commonType(values);
        Column column = new Column(
                "",
                type,
                type == Type.UNTYPED ? Operands.samples(values) : List.of(),
                Lineage.computed(provenance(values)));
        List<Bound> converted = new ArrayList<>();
        for (Bound value : values) {
            Bound typed = type.isText() ? convert(value, Type.TEXT) : compared(value, type, type != Type.BOOLEAN);
            converted.add(new Bound(column, typed.evaluator(), Bound.Source.ROW, value.at()));
        }
        return converted;
    }

    private static Provenance provenance(List<Bound> operands) {
        List<Column> columns = new ArrayList<>();
        for (Bound operand : operands) {
            if (operand.constant() == null) {
                columns.add(operand.column());
            }
        }
        return Provenance.of(columns);
    }

    /** The column that a value computed from these operands is blamed on if it is bad. */
    String blamed(List<Bound> operands) {
        String name = subject.isEmpty() ? firstName(operands) : subject;
        return name.isEmpty() ? "the expression" : name;
    }

    private static String firstName(List<Bound> operands) {
        for (Bound operand : operands) {
            if (!operand.column().name().isEmpty()) {
                return operand.column().name();
            }
        }
        return "";
    }

    /** Something computed from the operands: once, here, if they are all constants. */
    Bound result(Type type, List<Sample> samples, Evaluator evaluator, List<Bound> operands, int at) {
        Provenance provenance = provenance(operands);
        // Text that is made of a reference's values alone is still the reference's to correct.
        Lineage lineage = type.isText() && provenance.isWhole() ? Lineage.computed(provenance) : Lineage.NONE;
        Bound result =
                new Bound(new Column(firstName(operands), type, samples, lineage), evaluator, Bound.Source.ROW, at);
        for (Bound operand : operands) {
            if (operand.constant() == null) {
                return result;
            }
        }
        return computeNow(result, false);
    }

    /** A bad value is left for the rows that reach it, unless it is a literal, which makes it a mistake in the job. */
    private Bound computeNow(Bound bound, boolean literal) {
        Batch once = Batch.scratch(new Vector[0], 1);
        Vector value = bound.evaluator().evaluate(once, once.rows());
        RowError error = once.error(0);
        if (error != null && literal) {
            throw code.mistake(
                    bound.at(), error.message().get().substring(error.reason().length() + 2));
        }
        return error != null ? bound : new Bound(bound.column(), new Constant(value), bound.source(), bound.at());
    }

    private record Normalized(Evaluator text, Collation collation) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows) {
            return collation.normalize((TextVector) text.evaluate(batch, rows), rows);
        }
    }
}
