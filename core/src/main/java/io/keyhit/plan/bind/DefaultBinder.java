package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.ParameterFile;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.plan.setup.Constants;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a constant of a returned column's type from its {@code default}. */
record DefaultBinder(Context context) {
    /** Null for NULL. */
    @Nullable
    Evaluator bind(LookupSpec.Default entry, Type type) {
        String text = switch (entry.kind()) {
            case NULL -> null;
            case CONSTANT -> entry.value().value();
            case PARAMETER -> parameter(entry.value(), type);
            case SYSDATE -> now(type);
        };
        if (text == null) {
            return null;
        }
        String name = entry.column().value();
        Text value = new Text(text, entry.value().place());
        return Constants.parse(
                        value, "the default of " + name, name, new TypeSpec(type, null), context.conversions(), "")
                .evaluator();
    }

    /** A date or time goes to a column of those by its value, since only the parameter knows its format. */
    private String parameter(Text written, Type type) {
        String name = ParameterFile.withoutDollars(written.value());
        Bound parameter = context.parameters().get(Names.key(name));
        if (parameter == null) {
            List<String> names = context.parameters().values().stream()
                    .map(known -> known.column().name())
                    .toList();
            throw written.place()
                    .mistake("the parameter " + name + " is not declared under parameters. "
                            + (names.isEmpty() ? "" : Wording.suggest(name, names) + " ") + "For the text, write '"
                            + written + "' with its quotes.");
        }
        Vector value = requireNonNull(parameter.constant());
        if (type.isTime() && value instanceof TimeVector time && !time.isNull(0) && !time.isInfinite(0)) {
            return parameter.type() == Type.DATE
                    ? time.dateTime(0).toLocalDate().toString()
                    : iso(time.dateTime(0), parameter.type() == Type.INSTANT);
        }
        return value.text(Selection.all(1)).string(0);
    }

    /** Without a time zone in the job, SYSDATE is in UTC. */
    private String now(Type type) {
        return type == Type.DATE
                ? context.now().toLocalDate().toString()
                : iso(
                        context.now(),
                        type == Type.INSTANT && context.conversions().zone() == null);
    }

    private static String iso(LocalDateTime time, boolean isUtc) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ') + (isUtc ? "+00:00" : "");
    }
}
