package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.value.Collation;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A column under one {@link Reading}. */
final class Facet {
    /** The hash of NULL, which matches nothing. */
    static final long NULL = 0;

    private final int position;
    private final Column column;
    private final Reading reading;
    private final Type type;
    private final Conversion conversion;
    private volatile boolean fits = true;

    private Facet(int position, Column column, Reading reading, Type type, Conversion conversion) {
        this.position = position;
        this.column = column;
        this.reading = reading;
        this.type = type;
        this.conversion = conversion;
    }

    /** Those that a column may have. It reads the table's first rows, so it comes before any scan. */
    static List<Facet> of(int position, Column column, Conversions conversions) {
        Type own = column.type();
        if (!own.isText()) {
            return own == Type.BOOLEAN
                    ? List.of()
                    : List.of(new Facet(position, column, Reading.of(own), own, (values, rows, misfits) -> values));
        }
        List<Facet> facets = new ArrayList<>();
        for (Reading reading : List.of(Reading.EXACT, Reading.TRIMMED, Reading.CASELESS)) {
            Collation collation = new Collation(reading == Reading.CASELESS, reading != Reading.EXACT, false);
            facets.add(new Facet(
                    position,
                    column,
                    reading,
                    Type.TEXT,
                    (values, rows, misfits) -> collation.normalize((TextVector) values, rows)));
        }
        ColumnType inferred = ColumnType.of(column, conversions);
        if (inferred.conversion() != null) {
            facets.add(
                    new Facet(position, column, Reading.of(inferred.type()), inferred.type(), inferred.conversion()));
        } else if (own == Type.TEXT) {
            // A database's text has no first rows to judge by, so the first value that does not fit decides.
            for (Type type : List.of(Type.NUMBER, Type.TIMESTAMP)) {
                facets.add(new Facet(
                        position, column, Reading.of(type), type, conversions.fromText(List.of(), type, null)));
            }
        }
        return facets;
    }

    int position() {
        return position;
    }

    Column column() {
        return column;
    }

    String name() {
        return column.name();
    }

    Reading reading() {
        return reading;
    }

    Type type() {
        return type;
    }

    /** Whether every value so far could be read so. A job that read the column so would stop at one that cannot. */
    boolean fits() {
        return fits;
    }

    Vector values(Batch batch, Selection rows) {
        return fits
                ? conversion.apply(batch.column(position), rows, (row, problem) -> fits = false)
                : Vectors.nulls(type, batch.size());
    }

    /** The hashes of the selected values, in the selection's order. */
    static long[] hashes(Vector values, Selection rows) {
        long[] hashes = Hashes.ofKeys(new Vector[] {values}, rows);
        Arrays.setAll(hashes, i -> values.isNull(rows.row(i)) ? NULL : hashes[i]);
        return hashes;
    }
}
