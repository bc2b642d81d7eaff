package io.keyhit.migrate.formula;

import io.keyhit.migrate.export.Element;
import java.util.List;
import java.util.Locale;

/**
 * The declared type of a port or a field.
 *
 * @param bound as that of a {@link Value}
 */
public record Form(Kind kind, int precision, int bound) {
    static final List<String> TIME_UNITS = List.of("DD", "MI", "SS", "MS", "US", "NS");
    static final int SECONDS = 2;

    private static final int LONGEST_TEXT = 10_000_000;

    /** A transformation's port, whose numbers and times keep all the digits that they get. */
    public static Form ofPort(Element port) {
        Form form = ofField(port, "");
        return form.kind == Kind.TEXT || form.kind == Kind.INTEGER
                ? form
                : new Form(form.kind, form.precision, Value.UNBOUNDED);
    }

    /** A field of a source or a target in that type of database. */
    public static Form ofField(Element field, String database) {
        String type = field.get("DATATYPE").toLowerCase(Locale.ROOT);
        int precision = field.count("PRECISION");
        int scale = field.count("SCALE");
        boolean oracle = database.equalsIgnoreCase("Oracle");
        if (type.matches(
                "(tiny|small|medium|big|byte)?int(eger)?[248]?( identity| unsigned)?|small integer|(big)?serial")) {
            return new Form(Kind.INTEGER, type.matches("big.*|int8") ? 19 : 10, 0);
        } else if (type.matches("double.*|float.*|real|binary_(double|float)") || (oracle && type.equals("number"))) {
            return new Form(Kind.DOUBLE, precision, Value.UNBOUNDED);
        } else if (type.matches("(number|numeric|decimal).*|(small)?money")) {
            return new Form(scale == 0 ? Kind.DECIMAL : Kind.DOUBLE, precision, scale);
        } else if (type.equals("date") || type.equals("smalldatetime")) {
            return new Form(Kind.TIME, precision, oracle ? SECONDS : type.equals("date") ? 0 : 1);
        } else if (type.matches("date/time|datetime.*|timestamp.*")) {
            return new Form(Kind.TIME, precision, SECONDS + Math.min(3, (scale + 2) / 3));
        } else if (type.equals("bit") || type.startsWith("bool")) {
            return new Form(Kind.BOOLEAN, 1, 1);
        }
        return new Form(Kind.TEXT, precision, precision == 0 || precision > LONGEST_TEXT ? Value.UNBOUNDED : precision);
    }

    /** A column that has this form. */
    public Value of(String column) {
        return new Value(column, kind, bound);
    }

    /** Its type in SQL that both SQLite and PostgreSQL take. */
    public String sql() {
        return switch (kind) {
            case NULL, TEXT -> bound == Value.UNBOUNDED ? "TEXT" : "VARCHAR(" + bound + ")";
            case BOOLEAN -> "SMALLINT";
            case INTEGER -> precision > 10 ? "BIGINT" : "INTEGER";
            case DECIMAL, DOUBLE ->
                bound == Value.UNBOUNDED || precision == 0
                        ? "DOUBLE PRECISION"
                        : "NUMERIC(" + Math.max(precision, bound) + "," + bound + ")";
            case TIME -> bound == 0 ? "DATE" : "TIMESTAMP";
        };
    }
}
