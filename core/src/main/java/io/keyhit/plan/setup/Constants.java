package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.value.Column;
import io.keyhit.value.CommonTimeReader;
import io.keyhit.value.Conversions;
import io.keyhit.value.NumberParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values that a job or a command gives as plain text: parameters, defaults and the time. */
public final class Constants {
    private Constants() {}

    /**
     * The value in a type, keeping its spelling.
     *
     * @param what names it in a message
     * @param fix is added to that message
     */
    public static Bound parse(
            Text value, String what, String name, TypeSpec spec, Conversions conversions, String fix) {
        TextVector text = TextVector.of(value.value());
        if (spec.type().isText()) {
            return Bound.ofConstant(new Column(name, Type.TEXT), text);
        }
        CommonTimeReader reader = new CommonTimeReader(CommonTimeReader.Order.UNKNOWN);
        boolean hasOffset = spec.type() == Type.TIMESTAMP
                && !value.value().isEmpty()
                && reader.read(text.bytes(), text.slice(0))
                && reader.hasOffset();
        Type type = hasOffset && conversions.zone() == null ? Type.INSTANT : spec.type();
        Vector parsed = conversions
                .fromText(List.of(), type, spec.format())
                .apply(text, Selection.all(1), (row, problem) -> {
                    // The usual advice is to set a file's decimal_mark, which a constant does not have.
                    String cause =
                            type.isNumber() && value.value().contains(",") && NumberParser.isNumber(value.value(), ',')
                                    ? Wording.quote(value.value())
                                            + " has a comma. Write a decimal point, and no thousands separators."
                                    : problem.get();
                    throw value.place().mistake(what + " must be " + type.description() + ": " + cause + fix);
                });
        return Bound.ofConstant(new Column(name, type), parsed);
    }

    /** The value of SYSDATE, on the job's clock. */
    public static LocalDateTime now(@Nullable Text given, Conversions conversions) {
        if (given == null) {
            ZoneId zone = conversions.zone();
            return LocalDateTime.ofInstant(
                    Instant.ofEpochSecond(System.currentTimeMillis() / 1000), zone == null ? ZoneOffset.UTC : zone);
        }
        Bound parsed = parse(given, "the time", "", new TypeSpec(Type.TIMESTAMP, null), conversions, "");
        TimeVector time = (TimeVector) requireNonNull(parsed.constant());
        if (time.isNull(0) || time.isInfinite(0)) {
            throw given.place().mistake("write the time like 2024-01-31 09:30:00.");
        }
        return time.dateTime(0);
    }
}
