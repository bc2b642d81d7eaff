package io.keyhit.value;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as dates or timestamps. Blanks around one are ignored, and blanks alone are NULL.
 *
 * @param keepsOrder whether it refuses a time with an offset that would lose its order on the zone's clock
 */
record TextToTime(
        Supplier<TimeReader> readers, Type type, @Nullable ZoneId zone, boolean keepsOrder) implements Conversion {
    static final String NEEDS_ZONE =
            "has no offset, and cannot be compared with times that have one. Name its zone in the job's time_zone.";

    @Override
    public Vector apply(Vector values, Selection rows, Misfits misfits) {
        TextVector text = (TextVector) values;
        byte[] bytes = text.bytes();
        TimeReader reader = readers.get();
        TimeVector times = new TimeVector(rows.batchSize(), type);
        Selection rest = reader instanceof CommonTimeReader && type != Type.INSTANT ? readIso(text, rows, times) : rows;
        for (int i = 0; i < rest.count(); i++) {
            int row = rest.row(i);
            long slice = Slice.trim(bytes, text.slice(row));
            if (!Slice.isNull(slice)) {
                String problem = reader.read(bytes, slice) ? store(reader, times, row) : reader.problem();
                if (problem != null) {
                    misfits.add(
                            row,
                            () -> text.describe(row) + " " + problem
                                    + (Disguises.isSerialDate(text.string(row)) ? " " + Disguises.SERIAL_FIX : ""));
                }
            }
        }
        times.setWritten(text);
        return times;
    }

    /** Sets the rows in the commonest spelling, and returns the others. */
    private Selection readIso(TextVector text, Selection rows, TimeVector times) {
        int longest = type == Type.DATE ? IsoTimes.DATE_LENGTH : Integer.MAX_VALUE;
        int read = 0;
        for (int i = 0; i < rows.count(); i++) {
            long slice = text.slice(rows.row(i));
            long seconds = IsoTimes.seconds(text.bytes(), Slice.start(slice), Slice.length(slice));
            if (seconds != TimeReader.NO_TIME && Slice.length(slice) <= longest) {
                times.set(rows.row(i), seconds, 0);
                read++;
            }
        }
        return read == rows.count() ? rows.slice(0, 0) : rows.where(times::isNull);
    }

    /** Sets the row, or says why the value does not fit the type. */
    private @Nullable String store(TimeReader reader, TimeVector times, int row) {
        long seconds = reader.seconds();
        if (reader.hasOffset() != (type == Type.INSTANT) && !reader.isInfinite()) {
            if (zone == null) {
                return reader.hasOffset()
                        ? "has an offset, unlike the other times. Name their zone in the job's time_zone."
                        : NEEDS_ZONE;
            }
            seconds = shift(seconds, zone, type);
            if (keepsOrder && reader.hasOffset() && shift(seconds, zone, Type.INSTANT) != reader.seconds()) {
                return "is in the hour that the clocks of " + zone + " repeat, and the times of " + Sample.FIRST_ROWS
                        + " have no offset to tell the two apart. Write one of those with its offset.";
            }
        }
        if (type == Type.DATE && (reader.nanos() != 0 || seconds % TimeVector.SECONDS_A_DAY != 0)) {
            return "has a time of day, so it is not a date. Declare the column a timestamp in types.";
        }
        times.set(row, seconds, reader.nanos());
        return null;
    }

    /** Moves seconds from a zone's clock to UTC if they are to be an instant, and otherwise back. */
    static long shift(long seconds, ZoneId zone, Type to) {
        if (to == Type.INSTANT) {
            return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                    .atZone(zone)
                    .toEpochSecond();
        }
        return seconds
                + zone.getRules().getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
    }
}
