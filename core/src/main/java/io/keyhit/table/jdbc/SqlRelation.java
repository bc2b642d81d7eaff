package io.keyhit.table.jdbc;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.error.Place;
import io.keyhit.job.Location;
import io.keyhit.job.Text;
import io.keyhit.table.OrderItem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table or a query with its {@code where}: its columns, and the statements that read it. */
public final class SqlRelation {
    private static final String ALIAS = " q";
    private static final String UNTYPED_MARKER = "42P18";

    private final Database database;
    private final Collection<UserSql.Parameter> parameters;
    private final @Nullable TableName table;
    private final @Nullable UserSql query;
    private final @Nullable QueryOrder order;
    private final Sql where;
    private final List<SqlColumn> columns;
    private final @Nullable List<OrderItem> orderItems;
    private final List<String> namesInWhere;
    private boolean nestable = true;
    private @Nullable TableFacts facts;

    /** Describes it to find its columns, and every mistake in its SQL. A table's name has had its variables replaced. */
    public SqlRelation(Location.Relation location, Map<String, UserSql.Parameter> parameters, Session session) {
        this.database = session.database();
        this.parameters = parameters.values();
        Text override = location.query();
        if (override == null) {
            TableName.Found found = TableName.find(requireNonNull(location.table()), session);
            this.table = found.name();
            this.query = null;
            this.order = null;
            this.columns = found.columns();
        } else {
            this.table = null;
            this.query = new UserSql(override, database.dialect(), parameters);
            this.order = QueryOrder.of(query);
            this.columns = describe(query, override.place(), session);
            requireDistinctNames(override.place());
        }
        this.orderItems = order == null
                ? List.of()
                : order.items(columns.stream().map(SqlColumn::name).toList());
        if (override != null && orderItems == null && nestable) {
            checkOrder(override.place(), session);
        }
        Text condition = location.where();
        UserSql filter = condition == null ? null : new UserSql(condition, database.dialect(), parameters);
        this.where = filter == null ? Sql.EMPTY : filter.whole().between("(", ")");
        this.namesInWhere = filter == null ? List.of() : filter.names();
        if (condition != null) {
            checkWhere(condition, session);
            String obstacle = database.dialect().obstacleToCondition(requireNonNull(filter), columns);
            if (obstacle != null) {
                throw condition.place().mistake(obstacle);
            }
        }
    }

    private List<SqlColumn> describe(UserSql written, Place place, Session session) {
        Sql nested = from(false).between("SELECT * FROM ", " WHERE 1 = 0");
        try {
            return database.dialect().complete(session.describe(nested), from(false), session);
        } catch (SQLException e) {
            if (database.blame(e) == Owner.MACHINE) {
                throw database.failure(nested.text(), e);
            }
        }
        // Either it is wrong, and the database's words about it alone are clearer, or it runs only as it stands.
        nestable = false;
        if (!List.of("select", "with", "values", "table", "exec", "execute", "call", "(")
                .contains(Names.key(written.tokens().get(0).text()))) {
            throw place.mistake("query must be a SELECT statement. For a whole table, use table.");
        }
        return describeAlone(place, session);
    }

    /** The query has been described without its ORDER BY, which names something other than its columns. */
    private void checkOrder(Place place, Session session) {
        try {
            session.describe(from(true).between("SELECT * FROM ", " WHERE 1 = 0"));
        } catch (SQLException e) {
            describeAlone(place, session);
        }
    }

    private List<SqlColumn> describeAlone(Place place, Session session) {
        try {
            session.rollBack();
            return session.describe(asWritten());
        } catch (SQLException e) {
            throw mistake(place, asWritten(), e, "");
        }
    }

    private void requireDistinctNames(Place place) {
        Set<String> names = new HashSet<>();
        for (SqlColumn column : columns) {
            // SQLite numbers the second.
            String name = column.name().replaceFirst(":[0-9]+$", "");
            if (!names.add(Names.key(name))) {
                throw place.mistake("the query has two columns named " + name + ". Give one another name with AS.");
            }
        }
    }

    private void checkWhere(Text condition, Session session) {
        if (!nestable) {
            throw condition
                    .place()
                    .mistake(
                            "where cannot be applied, since the database cannot select from this query. Put the condition in the query.");
        }
        if (condition.value().strip().matches("(?is)where\\s.*")) {
            throw condition.place().mistake("write the condition without the word WHERE.");
        }
        Sql empty = select("*", List.of(Sql.of("1 = 0")), false);
        try {
            session.describe(empty);
        } catch (SQLException e) {
            throw mistake(
                    condition.place(),
                    empty,
                    e,
                    query == null ? "" : "\n    On a query, where sees the query's own columns, by their aliases.");
        }
    }

    private KeyhitException mistake(Place place, Sql statement, SQLException cause, String advice) {
        return database.blame(cause) == Owner.MACHINE
                ? database.failure(statement.text(), cause)
                : place.mistake(database.describe(statement.text(), cause)
                        + (UNTYPED_MARKER.equals(cause.getSQLState()) ? castAdvice(statement, cause) : advice));
    }

    /** The database knows a parameter only by the number of its marker. */
    private String castAdvice(Sql statement, SQLException cause) {
        String name = "NAME";
        for (int i = 0; i < statement.values().size(); i++) {
            if (String.valueOf(cause.getMessage()).matches("(?s).*\\$" + (i + 1) + "\\b.*")) {
                Object value = statement.values().get(i);
                name = parameters.stream()
                        .filter(parameter -> parameter.text().equals(value))
                        .map(UserSql.Parameter::name)
                        .findFirst()
                        .orElse(name);
            }
        }
        return "\n    The database cannot tell the type of $$" + name + " there. Write CAST($$" + name + " AS text).";
    }

    public Database database() {
        return database;
    }

    /** Null for a query. */
    public @Nullable TableName table() {
        return table;
    }

    public List<SqlColumn> columns() {
        return columns;
    }

    /** The words in its {@code where} that may be names of its columns. */
    public List<String> namesInWhere() {
        return namesInWhere;
    }

    /** What the catalog says of it, which is nothing of a query. */
    public synchronized TableFacts facts() {
        if (facts == null) {
            try (Readers.Lease lease = database.readers().lease(Readers.State.ANY)) {
                facts = table == null ? TableFacts.NONE : TableFacts.of(table, lease.session());
            } catch (SQLException e) {
                // Not every driver has a catalog. If the session is broken, its next user finds out.
                facts = TableFacts.NONE;
            }
        }
        return facts;
    }

    /** A statement that selects a list from all of its rows, whatever {@code where} says. */
    Sql selectFromAll(String list) {
        return from(false).between("SELECT " + list + " FROM ", "");
    }

    /** Whether other statements can select from it. If not, it is read whole and as it stands. */
    public boolean isNestable() {
        return nestable;
    }

    /** Whether it is a query with an ORDER BY. */
    public boolean isOrdered() {
        return order != null;
    }

    /** The items of its ORDER BY, if it has one. Null if some are not its columns, so that only the database knows the order. */
    public @Nullable List<OrderItem> orderItems() {
        return orderItems;
    }

    /** Whether reading it in order takes the query as it stands, with all its columns. */
    boolean standsAlone(boolean ordered) {
        return !nestable
                || (ordered
                        && order != null
                        && where.isEmpty()
                        && columns.stream().allMatch(this::isSentWhole));
    }

    private boolean isSentWhole(SqlColumn column) {
        return database.dialect().selected(column, column.name()).equals(column.name());
    }

    /** The query as the job has it. */
    Sql asWritten() {
        return requireNonNull(query).whole();
    }

    /** Its {@code where} together with some conditions; empty if there are none. */
    Sql whereAnd(List<Sql> conditions) {
        List<Sql> all = new ArrayList<>(conditions);
        all.add(0, where);
        all.removeIf(Sql::isEmpty);
        return Sql.join(" AND ", all);
    }

    /** A statement that selects a list from the rows that meet {@code where} and the conditions, in the query's order if {@code ordered}. */
    public Sql select(String list, List<Sql> conditions, boolean ordered) {
        Sql all = whereAnd(conditions);
        Sql select = from(ordered).between("SELECT " + list + " FROM ", "");
        return (all.isEmpty() ? select : select.plus(" WHERE ").plus(all))
                .plus(ordered && isOrdered() ? database.dialect().orderOf(ALIAS.strip()) : "");
    }

    private Sql from(boolean ordered) {
        if (query == null) {
            return Sql.of(requireNonNull(table).sql());
        }
        Sql nested = order == null || order.choosesRows()
                ? query.whole()
                : ordered ? database.dialect().keepingOrder(query.whole()) : query.before(order.start());
        return nested.between("(", ")" + ALIAS);
    }
}
