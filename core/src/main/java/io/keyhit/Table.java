package io.keyhit;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;

/** Where the rows of a source or a reference come from. Options such as {@code delimiter} are set by {@link #with}. */
public final class Table extends Declaration<Table> {
    private static final Table EMPTY = new Table(List.of());

    private Table(List<Node.Entry> entries) {
        super(entries);
    }

    @Override
    Table copyWith(List<Node.Entry> others) {
        return new Table(others);
    }

    /** One file, or several that are one table. */
    public static Table file(Path... files) {
        return EMPTY.with(Key.FILE, List.of(files));
    }

    /** A table or a view. Keyhit takes connections from the data source as it needs them, and closes each. */
    public static Table table(DataSource database, String name) {
        return EMPTY.with(Key.CONNECTION, database).with(Key.TABLE, name);
    }

    /** The result of a query, in which {@code $$NAME} is a parameter. */
    public static Table query(DataSource database, String sql) {
        return EMPTY.with(Key.CONNECTION, database).with(Key.QUERY, sql);
    }

    /**
     * The program's own rows. A column has the type of its first value that is not null; text is untyped, as a file's is.
     *
     * @param rows is iterated more than once, and must give the same rows each time
     */
    public static Table rows(List<String> columns, Iterable<? extends List<?>> rows) {
        List<String> names = List.copyOf(columns);
        if (names.stream().map(Names::key).distinct().count() < names.size()) {
            throw KeyhitException.job("two of the columns " + Wording.list(names) + " have the same name.");
        }
        return supplied(new Location.Supplied(names.toString(), conversions -> new OwnRows(names, rows, conversions)));
    }

    static Table supplied(Location rows) {
        return EMPTY.with(Key.FILE, rows);
    }

    /** Declares a column's type, such as {@code integer} or {@code date DD/MM/YYYY}. */
    public Table type(String column, String type) {
        return withEntry(Key.TYPES, column, type);
    }

    /** Keeps the rows that meet an expression, and any earlier one. */
    public Table filter(String condition) {
        return withCondition(Key.FILTER, condition);
    }

    /** Has the database keep the rows that meet a condition in SQL, and any earlier one. */
    public Table where(String sql) {
        return withCondition(Key.WHERE, sql);
    }

    /** A condition may end in a comment. */
    private Table withCondition(Key key, String condition) {
        return with(
                key,
                get(key) instanceof Node.Scalar earlier
                        ? "(" + earlier.text() + "\n) AND (" + condition + "\n)"
                        : condition);
    }
}
