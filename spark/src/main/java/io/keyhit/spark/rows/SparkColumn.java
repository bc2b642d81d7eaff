package io.keyhit.spark.rows;

import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.Column;
import io.keyhit.value.Lineage;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A DataFrame's column as a job is bound to it. */
public final class SparkColumn implements Lineage.Foreign {
    private final StructField field;
    private final Kind kind;
    private volatile boolean used;

    public SparkColumn(StructField field) {
        this.field = field;
        this.kind = Kind.of(field.dataType());
    }

    /** Strings are untyped, as the text of a file is. */
    public Type type() {
        return kind.type;
    }

    @Override
    public void use() {
        if (kind == Kind.OPAQUE) {
            throw KeyhitException.job("the column " + field.name() + " has the type "
                    + field.dataType().simpleString()
                    + ", which Keyhit can only pass on to a DataFrame or to Parquet. Cast it to a string first.");
        }
        used = true;
    }

    public boolean isUsed() {
        return used;
    }

    /** The columns as Spark gets them. One that has come from Spark goes back in the same type. */
    public static StructType struct(List<Column> columns) {
        StructField[] fields = new StructField[columns.size()];
        for (int i = 0; i < fields.length; i++) {
            Column column = columns.get(i);
            fields[i] = column.lineage().foreign() instanceof SparkColumn own
                            && (own.kind == Kind.STRING || own.type() == column.type())
                    ? new StructField(column.name(), own.field.dataType(), true, own.field.metadata())
                    : DataTypes.createStructField(column.name(), Kind.fitting(column.type()), true);
        }
        return new StructType(fields);
    }
}
