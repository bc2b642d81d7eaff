package io.keyhit.data;

/** Three-valued truth. */
public final class BooleanVector extends ValueVector {
    private static final byte NULL = 0;
    private static final byte FALSE = 1;
    private static final byte TRUE = 2;

    private final byte[] values;

    public BooleanVector(int size) {
        values = new byte[size];
    }

    @Override
    public boolean isNull(int row) {
        return values[row] == NULL;
    }

    @Override
    public Selection notNull(Selection rows) {
        return rows.marked(values, NULL, false);
    }

    public boolean isTrue(int row) {
        return values[row] == TRUE;
    }

    public void set(int row, boolean value) {
        values[row] = value ? TRUE : FALSE;
    }

    /** Sets true for 1 and false for 0. It spares a branch where the value is hard to predict. */
    public void setBit(int row, int bit) {
        values[row] = (byte) (FALSE + bit);
    }

    public void setNull(int row) {
        values[row] = NULL;
    }

    /** Those of {@code rows} that have the value. */
    public Selection where(boolean value, Selection rows) {
        return rows.marked(values, value ? TRUE : FALSE, true);
    }

    /** Those of {@code rows} that have the other value or are NULL. */
    public Selection whereNot(boolean value, Selection rows) {
        return rows.marked(values, value ? TRUE : FALSE, false);
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        return values[row] - ((BooleanVector) other).values[otherRow];
    }

    @Override
    BooleanVector newVector(int size) {
        return new BooleanVector(size);
    }

    @Override
    public void copy(int row, ValueVector from, int fromRow) {
        values[row] = ((BooleanVector) from).values[fromRow];
    }

    @Override
    void format(int row, TextBuilder text) {
        text.append(isTrue(row) ? "true" : "false");
    }

    @Override
    public void store(int row, TextBuilder out) {
        out.appendAscii((char) values[row]);
    }

    @Override
    public int restore(int row, byte[] bytes, int at) {
        values[row] = bytes[at];
        return at + 1;
    }
}
