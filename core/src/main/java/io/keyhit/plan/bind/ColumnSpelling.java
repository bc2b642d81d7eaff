package io.keyhit.plan.bind;

import io.keyhit.data.Type;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Typing;
import io.keyhit.job.FileOptions;
import io.keyhit.job.Location;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.value.Column;
import io.keyhit.value.Inference;
import io.keyhit.value.Sample;
import io.keyhit.value.TimeFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells what fills the columns of a dynamic cache as its reference would give it back. */
final class ColumnSpelling {
    private final Reference reference;

    ColumnSpelling(Reference reference) {
        this.reference = reference;
    }

    private Column column(int position) {
        return reference.schema().column(position);
    }

    /** A value that has its column's type, if that has one. */
    Evaluator spelled(Bound value, int position) {
        Type type = column(position).type() == Type.UNTYPED
                ? value.type()
                : column(position).type();
        TimeFormat format = reference.declaredFormat(position);
        JdbcTable table = reference.database();
        if (table != null
                && type.isText()
                && table.relation().columns().get(position).kind() == SqlType.CHAR) {
            return new Unpadded(value.evaluator());
        }
        FileOptions file = writtenFile();
        boolean respelled = format != null
                || (!column(position).type().isText()
                        && reference.spec().reference().isInDatabase())
                || (file != null && type.isTime());
        Evaluator spelled = respelled ? new Respelled(value.evaluator(), type, format) : value.evaluator();
        return file == null
                ? spelled
                : FileSpelling.of(spelled, type, column(position).name(), file);
    }

    /** The options of the file that changes are written back to, if there is one. */
    private @Nullable FileOptions writtenFile() {
        return reference.spec().writesBack() && reference.spec().reference().location() instanceof Location.File file
                ? file.options()
                : null;
    }

    /** Whether an untyped value is a date that is written back to an untyped column. */
    private boolean isDateForFile(Bound value, int position) {
        List<Sample> samples = value.column().samples();
        return writtenFile() != null
                && column(position).type() == Type.UNTYPED
                && value.type() == Type.UNTYPED
                && Inference.areDates(samples)
                && !Inference.areNumbers(samples);
    }

    /** Whether the column spells its dates in another way, so that it might later read this one's day as its month. */
    private boolean isSpelledApart(Bound value, int position) {
        List<Sample> both = new ArrayList<>(column(position).samples());
        both.addAll(value.column().samples());
        return isDateForFile(value, position) && Inference.forEquality(both).isTime();
    }

    /** As {@link #fitted}. The dates of one load may not show whether the day or the month comes first, so an empty column gets ISO. */
    Bound fittedStart(Bound value, int position, Typing typing) {
        return isDateForFile(value, position)
                        && !Inference.areNumbersOrDates(column(position).samples())
                ? asTime(value, typing)
                : fitted(value, position, typing);
    }

    /** An untyped value as a date, if it is one that its column spells otherwise. */
    Bound fitted(Bound value, int position, Typing typing) {
        return isSpelledApart(value, position) ? asTime(value, typing) : value;
    }

    private static Bound asTime(Bound value, Typing typing) {
        return typing.convert(value, Inference.timeType(value.column().samples()));
    }
}
