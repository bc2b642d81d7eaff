package io.keyhit.spark.rows;

import io.keyhit.data.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** The Spark types that Keyhit tells apart. */
enum Kind {
    STRING(Type.UNTYPED, DataTypes.StringType),
    BOOLEAN(Type.BOOLEAN, DataTypes.BooleanType),
    LONG(Type.INTEGER, DataTypes.LongType),
    INT(Type.INTEGER, DataTypes.IntegerType),
    SHORT(Type.INTEGER, DataTypes.ShortType),
    BYTE(Type.INTEGER, DataTypes.ByteType),
    DOUBLE(Type.NUMBER, DataTypes.DoubleType),
    FLOAT(Type.NUMBER, DataTypes.FloatType),
    DECIMAL(Type.NUMBER, null),
    DATE(Type.DATE, DataTypes.DateType),
    TIMESTAMP(Type.TIMESTAMP, DataTypes.TimestampNTZType),
    INSTANT(Type.INSTANT, DataTypes.TimestampType),
    /** Any other, whose values pass through as the bytes of a row of one field. */
    OPAQUE(Type.TEXT, null);

    static final int MICROS_A_SECOND = 1_000_000;

    final Type type;

    @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
    private final @Nullable DataType plain;

    Kind(Type type, @Nullable DataType plain) {
        this.type = type;
        this.plain = plain;
    }

    static Kind of(DataType type) {
        for (Kind kind : values()) {
            if (type.equals(kind.plain)) {
                return kind;
            }
        }
        return type instanceof StringType ? STRING : type instanceof DecimalType ? DECIMAL : OPAQUE;
    }

    /** The Spark type for a column that never had one. None holds every exact decimal, so those become strings. */
    static DataType fitting(Type type) {
        for (Kind kind : values()) {
            if (kind.type == type && kind.plain != null && type != Type.NUMBER) {
                return kind.plain;
            }
        }
        return DataTypes.StringType;
    }
}
