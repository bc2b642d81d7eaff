package io.keyhit.profile;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import io.keyhit.value.DateSpelling;
import io.keyhit.value.Inference;
import io.keyhit.value.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type that a column has or, if it is untyped, would take where it is ordered.
 *
 * @param conversion what reads an untyped column so; null if it stays text, or the order of day and month is unsettled
 */
record ColumnType(Type type, String spelling, @Nullable Conversion conversion) {
    /** Reads the table's first rows, so it comes before any scan. */
    static ColumnType of(Column column, Conversions conversions) {
        List<Sample> samples = column.samples();
        if (column.type() != Type.UNTYPED || !Inference.areNumbersOrDates(samples)) {
            return new ColumnType(column.type().isText() ? Type.TEXT : column.type(), "", null);
        }
        Type type = Inference.forOrder(samples);
        String spelling = type.isTime() ? DateSpelling.of(samples.get(0)) : "";
        try {
            return new ColumnType(type, spelling, conversions.fromText(samples, type, null));
        } catch (KeyhitException unsettled) {
            return new ColumnType(type, spelling, null);
        }
    }

    /** Its name in a job's {@code types}. */
    String name() {
        return Names.key((type == Type.INSTANT ? Type.TIMESTAMP : type).name());
    }
}
