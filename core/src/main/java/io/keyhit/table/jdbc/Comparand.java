package io.keyhit.table.jdbc;

import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.value.Collation;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column that the database can compare with Keyhit's values, in conditions that every row meets for which Keyhit's own
 * comparison holds. Further rows may meet them too.
 *
 * @param trimmed whether blanks around text do not count
 */
public record Comparand(JdbcTable table, int position, boolean trimmed) {
    /** The column at a position as it is compared in a type, or null if the database cannot do that. */
    public static @Nullable Comparand of(
            JdbcTable table, int position, Type type, Collation collation, boolean ordered) {
        SqlColumn column = table.column(position);
        Type own = column.kind().type();
        boolean sameKind = own.isTime()
                ? type.isTime() && (own == Type.INSTANT) == (type == Type.INSTANT)
                : own.isNumber() ? type.isNumber() : own == type;
        boolean trimmed = own.isText() && collation.trim() && column.kind() != SqlType.UUID;
        boolean able = table.isRestrictable()
                && table.relation().database().dialect().compares(column)
                && !(own.isText() && collation.ignoreCase())
                && !(ordered && (own.isText() || own == Type.BOOLEAN))
                && !(trimmed && table.relation().database().product() == Product.STANDARD);
        return sameKind && able ? new Comparand(table, position, trimmed) : null;
    }

    public SqlColumn column() {
        return table.column(position);
    }

    private SqlDialect dialect() {
        return table.relation().database().dialect();
    }

    /** Whether it is compared as it stands, so that an index on it serves. */
    public boolean isPlain() {
        return operand().equals(quoted());
    }

    private String quoted() {
        return table.relation().database().quote(column().name());
    }

    private String operand() {
        String operand = dialect().operand(column(), quoted());
        return trimmed ? dialect().withoutBlanks(operand) : operand;
    }

    /** The column as what it is compared with sees it. */
    private SqlColumn compared() {
        return trimmed ? column().as(SqlType.TEXT) : column();
    }

    /** What to bind for a value that is not NULL. Null if the column has no value like it, so that none can be equal. */
    public @Nullable Object value(Vector values, int row) {
        Object nearest = dialect().nearest(values, row, column());
        if (trimmed && nearest instanceof String text) {
            nearest = StringUtils.replaceChars(text, " \t", "");
        }
        return nearest == null ? null : dialect().comparand(column(), nearest);
    }

    /** Under {@code trim}, blanks alone are NULL. */
    public Sql isNull() {
        return Sql.of(trimmed ? "(" + operand() + " IS NULL OR " + operand() + " = '')" : quoted() + " IS NULL");
    }

    /** That the column is at most a {@linkplain #value value}, or at least; or else NULL, if {@code orNull}. */
    public Sql bounded(boolean atMost, Object value, boolean orNull) {
        Sql comparison =
                new Sql(operand() + (atMost ? " <= " : " >= ") + dialect().marker(column()), List.of(value));
        return orNull ? comparison.between("(", " OR " + quoted() + " IS NULL)") : comparison;
    }

    /** That some columns of one table equal one of the keys, whose {@linkplain #value values} are by column. */
    public static Sql anyOf(List<Comparand> columns, List<List<Object>> keys) {
        return columns.get(0)
                .dialect()
                .anyOf(
                        columns.stream().map(Comparand::compared).toList(),
                        columns.stream().map(Comparand::operand).toList(),
                        keys);
    }

    /** How many keys of that many values {@link #anyOf} takes. */
    public int mostKeys(int width) {
        return dialect().mostKeys(width);
    }
}
