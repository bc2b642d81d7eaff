package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The columns of a reference that are kept with each row. They are settled before any row is stored. */
public final class StoredColumns {
    private final Schema reference;
    private final List<Integer> positions = new ArrayList<>();
    /** Each column's place among the stored ones, or -1. */
    private final int[] places;

    public StoredColumns(Schema reference) {
        this.reference = reference;
        this.places = new int[reference.size()];
        Arrays.fill(places, -1);
    }

    /** Has the reference's column at a position read and kept. */
    public void keep(int position) {
        if (places[position] < 0) {
            places[position] = positions.size();
            positions.add(position);
            reference.column(position).demand();
        }
    }

    /** Keeps exactly these columns, in this order, as a cache that is there already does. */
    public void adopt(List<Integer> others) {
        positions.clear();
        Arrays.fill(places, -1);
        others.forEach(this::keep);
    }

    /** A column's place among the stored ones. */
    public int place(int position) {
        return places[position];
    }

    /** All columns that could be stored. */
    public Schema reference() {
        return reference;
    }

    public List<Column> columns() {
        return positions.stream().map(reference::column).toList();
    }

    /** Rows that were read back, as a batch of the reference. The columns that are not stored are NULL. */
    public Batch asRead(Vector[] stored, int size) {
        Vector[] columns = Vectors.nulls(reference.types(), size);
        for (int place = 0; place < stored.length; place++) {
            columns[positions.get(place)] = stored[place];
        }
        return Batch.scratch(columns, size);
    }

    public boolean has(int position) {
        return places[position] >= 0;
    }

    /** Their positions in the reference. */
    public int[] positions() {
        int[] array = new int[positions.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = positions.get(i);
        }
        return array;
    }

    public List<Type> types() {
        List<Type> types = new ArrayList<>();
        for (int position : positions) {
            types.add(reference.column(position).type());
        }
        return types;
    }

    /** The reference's column at a position, of {@code size} rows that were read back. It is NULL if nothing uses it. */
    Vector column(Vector[] stored, int position, int size) {
        return has(position)
                ? stored[places[position]]
                : Vectors.nulls(reference.column(position).type(), size);
    }
}
