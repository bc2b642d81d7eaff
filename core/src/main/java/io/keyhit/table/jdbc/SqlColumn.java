package io.keyhit.table.jdbc;

/**
 * A column of a table or a query, as its database describes it.
 *
 * @param typeName the database's own name for the type, in lower case
 * @param jdbcType one of {@link Types}
 * @param precision the most digits or characters, or 0 if there is no limit or it is not known
 * @param collation the name of a text column's collation, where the dialect needs it; else empty
 */
public record SqlColumn(
        String name, SqlType kind, String typeName, int jdbcType, int precision, int scale, String collation) {
    public SqlColumn as(SqlType other) {
        return new SqlColumn(name, other, typeName, jdbcType, precision, scale, collation);
    }

    SqlColumn sized(int otherPrecision, int otherScale) {
        return new SqlColumn(name, kind, typeName, jdbcType, otherPrecision, otherScale, collation);
    }

    public SqlColumn collated(String other) {
        return new SqlColumn(name, kind, typeName, jdbcType, precision, scale, other);
    }
}
