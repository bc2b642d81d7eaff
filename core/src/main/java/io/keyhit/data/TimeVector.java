package io.keyhit.data;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Dates and timestamps of the years 1 to 9999, as seconds since 1970 and nanoseconds. A date is its midnight. */
public final class TimeVector extends ValueVector {
    public static final int SECONDS_A_DAY = 86_400;

    /** The seconds of {@code -infinity}: two days before the year 1, which no offset can reach. */
    public static final long MINUS_INFINITY = -719_164L * SECONDS_A_DAY;

    /** The seconds of {@code infinity}: a day after the end of the year 9999. */
    public static final long INFINITY = 2_932_898L * SECONDS_A_DAY;

    private final Type type;
    private final long[] seconds;

    /** One more than the nanoseconds, or zero for NULL, so a new vector is all NULL without being filled. */
    private final int[] nanosPlusOne;

    public TimeVector(int size, Type type) {
        this.type = type;
        seconds = new long[size];
        nanosPlusOne = new int[size];
    }

    @Override
    public boolean isNull(int row) {
        return nanosPlusOne[row] == 0;
    }

    @Override
    public Selection notNull(Selection rows) {
        int nulls = 0;
        for (int i = 0; i < rows.count(); i++) {
            nulls |= nanos(rows.row(i));
        }
        return nulls < 0 ? rows.where(row -> !isNull(row)) : rows;
    }

    public boolean isInfinite(int row) {
        return seconds[row] == INFINITY || seconds[row] == MINUS_INFINITY;
    }

    public long seconds(int row) {
        return seconds[row];
    }

    public int nanos(int row) {
        return nanosPlusOne[row] - 1;
    }

    public LocalDateTime dateTime(int row) {
        return LocalDateTime.ofEpochSecond(seconds[row], nanos(row), ZoneOffset.UTC);
    }

    public void set(int row, long epochSeconds, int nanos) {
        seconds[row] = epochSeconds;
        nanosPlusOne[row] = nanos + 1;
    }

    public void set(int row, LocalDateTime value) {
        set(row, value.toEpochSecond(ZoneOffset.UTC), value.get(ChronoField.NANO_OF_SECOND));
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        TimeVector that = (TimeVector) other;
        int order = Long.signum(seconds[row] - that.seconds[otherRow]);
        return order != 0 ? order : nanosPlusOne[row] - that.nanosPlusOne[otherRow];
    }

    @Override
    TimeVector newVector(int size) {
        return new TimeVector(size, type);
    }

    @Override
    public void copy(int row, ValueVector from, int fromRow) {
        TimeVector that = (TimeVector) from;
        seconds[row] = that.seconds[fromRow];
        nanosPlusOne[row] = that.nanosPlusOne[fromRow];
    }

    @Override
    void format(int row, TextBuilder text) {
        if (isInfinite(row)) {
            text.append(seconds[row] < 0 ? "-infinity" : "infinity");
            return;
        }
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(seconds[row], SECONDS_A_DAY));
        text.appendDigits(day.getYear(), 4);
        appendField(text, '-', day.getMonthValue());
        appendField(text, '-', day.getDayOfMonth());
        if (type != Type.DATE) {
            formatTimeOfDay(row, text);
        }
        if (type == Type.INSTANT) {
            text.appendAscii('Z');
        }
    }

    private void formatTimeOfDay(int row, TextBuilder text) {
        int second = Math.floorMod(seconds[row], SECONDS_A_DAY);
        appendField(text, ' ', second / 3600);
        appendField(text, ':', second / 60 % 60);
        appendField(text, ':', second % 60);
        int fraction = nanos(row);
        if (fraction != 0) {
            int digits = 9;
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            text.appendAscii('.');
            text.appendDigits(fraction, digits);
        }
    }

    private static void appendField(TextBuilder text, char separator, int value) {
        text.appendAscii(separator);
        text.appendDigits(value, 2);
    }

    @Override
    public void store(int row, TextBuilder out) {
        byte[] bytes = out.reserve(Long.BYTES + Integer.BYTES);
        Words.put(bytes, out.position(), seconds[row]);
        Words.put(bytes, out.position() + Long.BYTES, nanosPlusOne[row]);
        out.moveTo(out.position() + Long.BYTES + Integer.BYTES);
    }

    @Override
    public int restore(int row, byte[] bytes, int at) {
        seconds[row] = Words.get(bytes, at);
        nanosPlusOne[row] = (int) Words.get(bytes, at + Long.BYTES);
        return at + Long.BYTES + Integer.BYTES;
    }
}
