package io.keyhit.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first values of a file's column, from which its type is inferred. They are read only as far as a question needs.
 */
public final class Sample {
    /** How many rows decide a type. */
    public static final int ROWS = 10_000;

    /** Those rows, in a message. */
    static final String FIRST_ROWS = "the first 10,000 rows";

    private static final int MEASURED_ROWS = 200;

    /** The first rows of a table. */
    public interface Head {
        /** The table's batch of that index, or null past its end. */
        @Nullable
        Batch batch(int index);

        /** The samples of all its columns. */
        List<Sample> samples();
    }

    /** A test of a trimmed slice that is not NULL. */
    interface ValueTest {
        boolean test(byte[] bytes, long slice);
    }

    /** A value to show, and where it is. */
    record Example(String place, String column, String value, boolean isInFirstRow) {
        @Override
        public String toString() {
            return place + ": column " + column + " holds " + Wording.quote(value);
        }
    }

    private final Head head;
    private final int index;
    private final String column;
    private final char decimalMark;
    private @Nullable DateSurvey dates;
    private @Nullable Boolean whole;
    private boolean asked;

    public Sample(Head head, int index, String column, char decimalMark) {
        this.head = head;
        this.index = index;
        this.column = column;
        this.decimalMark = decimalMark;
    }

    /** The sample of one value that is written in the job. */
    public static Sample of(TextVector constant, String name) {
        return of(Batch.scratch(new Vector[] {constant}, 1), name, '.', List.of());
    }

    /** That of a column whose values cannot be seen in advance. */
    public static Sample unknown(String name) {
        return of(List.of(), false, "", name, '.', List.of());
    }

    /**
     * A sample of {@linkplain #distinctValues values} that were taken earlier from a table, beside those of its other columns.
     *
     * @param isWhole whether the table had no further rows
     */
    public static Sample of(
            List<String> values, boolean isWhole, String table, String name, char decimalMark, List<Sample> siblings) {
        TextBuilder text = new TextBuilder(values.size());
        for (int i = 0; i < values.size(); i++) {
            text.set(i, values.get(i));
        }
        Vector[] column = {text.build()};
        Sample sample = of(
                new Batch(column, Selection.all(values.size()), new Origin(column, 1, row -> table), true),
                name,
                decimalMark,
                siblings);
        sample.whole = isWhole;
        return sample;
    }

    private static Sample of(Batch only, String name, char decimalMark, List<Sample> siblings) {
        Head head = new Head() {
            @Override
            public @Nullable Batch batch(int index) {
                return index == 0 ? only : null;
            }

            @Override
            public List<Sample> samples() {
                return siblings;
            }
        };
        return new Sample(head, 0, name, decimalMark);
    }

    /** The mean length in bytes of its first values. */
    public int usualLength() {
        Batch first = head.batch(0);
        if (first == null || first.size() == 0) {
            return 0;
        }
        Selection rows = first.rows().slice(0, MEASURED_ROWS);
        return (int) (first.column(index).text(rows).length(rows) / rows.count());
    }

    /** Whether any type depends on it so far. */
    public boolean wasAsked() {
        return asked;
    }

    /** Whether it is known to cover its whole table, so that no value comes after it. */
    public boolean isWhole() {
        asked = true;
        if (whole == null) {
            long rows = 0;
            int next = 0;
            for (Batch batch = head.batch(0); batch != null && rows < ROWS; batch = head.batch(++next)) {
                rows += batch.size();
            }
            whole = rows < ROWS;
        }
        return whole;
    }

    /** Its values without their blanks, each once. Every question has the same answer for these. */
    public List<String> distinctValues() {
        Set<String> values = new LinkedHashSet<>();
        find((bytes, slice) -> {
            values.add(new String(bytes, Slice.start(slice), Slice.length(slice), UTF_8));
            return false;
        });
        return List.copyOf(values);
    }

    String column() {
        return column;
    }

    public char decimalMark() {
        return decimalMark;
    }

    List<Sample> siblings() {
        return head.samples();
    }

    /** The first value that passes the test. */
    @Nullable
    Example find(ValueTest test) {
        asked = true;
        for (int next = 0; ; next++) {
            Batch batch = head.batch(next);
            if (batch == null) {
                return null;
            }
            Selection rows = batch.sound(batch.rows());
            TextVector text = batch.column(index).text(rows);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                if (batch.origin().rowNumber(row) > ROWS) {
                    return null;
                }
                long slice = Slice.trim(text.bytes(), text.slice(row));
                if (!Slice.isNull(slice) && test.test(text.bytes(), slice)) {
                    return new Example(
                            batch.origin().place(row),
                            column,
                            text.string(row),
                            batch.origin().rowNumber(row) == 1);
                }
            }
        }
    }

    boolean usesDecimalMark() {
        return find((bytes, slice) ->
                        new String(bytes, Slice.start(slice), Slice.length(slice), UTF_8).indexOf(decimalMark) >= 0)
                != null;
    }

    boolean isEmpty() {
        return find((bytes, slice) -> true) == null;
    }

    /** The first value that is, or is not, a number. */
    @Nullable
    Example findNumber(boolean is) {
        NumberVector parsed = new NumberVector(1);
        return find((bytes, slice) -> NumberParser.parse(bytes, slice, (byte) decimalMark, parsed, 0) == is);
    }

    /** The first value that is, or is not, a date in some order of day and month. */
    @Nullable
    Example findDate(boolean is) {
        CommonTimeReader reader = new CommonTimeReader(CommonTimeReader.Order.UNKNOWN);
        return find((bytes, slice) -> (reader.read(bytes, slice) || reader.isAmbiguous()) == is);
    }

    DateSurvey dates() {
        if (dates == null) {
            dates = new DateSurvey(this);
        }
        return dates;
    }
}
