package io.keyhit.table.jdbc.load;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.job.Location;
import io.keyhit.job.Text;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Product;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlRelation;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.table.jdbc.UserSql;
import io.keyhit.value.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a job writes, while it is planned. It knows those that an earlier target will have created. */
public final class Catalog {
    /** The tables that are written, each with its full name. */
    private final Map<TargetTable, String> tables = new LinkedHashMap<>();

    public TargetTable find(Database database, Text name) {
        TargetTable created = earlier(database, name);
        if (created instanceof NewTable) {
            return created;
        }
        if (isAbsent(database)) {
            throw name.place()
                    .mistake(database.endpoint() + " has no table " + name + ", since there is no database file "
                            + database.dialect().file(database.endpoint()) + ". To create both, use mode: create.");
        }
        try (Session session = database.connect(false)) {
            TableName.Found found = TableName.find(name, session);
            LoadDialect dialect = LoadDialect.of(database);
            String obstacle = dialect.obstacle(found.name(), session);
            if (obstacle != null) {
                throw name.place()
                        .mistake("table " + name + " on " + database.endpoint() + " cannot be written: " + obstacle);
            }
            return add(
                    new TargetTable(
                            database,
                            name.value(),
                            found.name().sql(),
                            dialect.targetColumns(found, session),
                            dialect.declaredChecks(found, session)),
                    found.name().fullName(session),
                    name);
        } catch (SQLException e) {
            throw database.failure("the description of " + name, e);
        }
    }

    public TargetTable create(Database database, Text name, Schema columns) {
        boolean exists = earlier(database, name) != null;
        String fullName = name.value();
        if (!isAbsent(database)) {
            try (Session session = database.connect(false)) {
                TableName table = TableName.of(name.value(), database);
                requireKept(table, columns, session, name.place());
                exists |= table.namesBeside(session).stream().anyMatch(other -> Names.same(table.own(), other));
                fullName = table.fullName(session);
            } catch (SQLException e) {
                throw database.failure("the list of its tables", e);
            }
        }
        if (exists) {
            throw name.place()
                    .mistake(database.endpoint() + " already has a table " + name
                            + ", and mode: create needs a new one. To write to it, use append or replace.");
        }
        return add(new NewTable(database, name.value(), columns), fullName, name);
    }

    private static void requireKept(TableName table, Schema columns, Session session, Place place) throws SQLException {
        LoadDialect dialect = LoadDialect.of(session.database());
        String obstacle = dialect.obstacleToName(table.own(), session);
        if (obstacle != null) {
            throw place.mistake("the table's name " + table.own() + " " + obstacle + " Choose a shorter one.");
        }
        for (String column : columns.names()) {
            obstacle = dialect.obstacleToName(column, session);
            if (obstacle != null) {
                throw place.mistake(
                        "the name of column " + column + " " + obstacle + " Give it a shorter one with AS in columns.");
            }
        }
    }

    /** Connections with different views have a transaction each, and neither commits before both have written. */
    private TargetTable add(TargetTable table, String fullName, Text name) {
        Database database = table.database();
        boolean oneWriter = database.product() == Product.SQLITE || database.product() == Product.DUCKDB;
        tables.forEach((other, otherName) -> {
            if (other.database().identity().storage().equals(database.identity().storage())
                    && !other.database().hasViewOf(database)
                    && (oneWriter || Names.same(fullName, otherName))) {
                throw name.place()
                        .mistake(
                                other + " and " + table + " are " + (oneWriter ? "in one file" : "one table")
                                        + ", written as another user or with other options in the url, and each would wait for the other. Use one connection for both.");
            }
        });
        tables.put(table, fullName);
        return table;
    }

    private @Nullable TargetTable earlier(Database database, Text name) {
        for (TargetTable table : tables.keySet()) {
            if (Names.same(table.written(), name.value()) && table.database().hasViewOf(database)) {
                return table;
            }
        }
        return null;
    }

    /** Whether the database is a file that is not there. */
    static boolean isAbsent(Database database) {
        Path file = database.dialect().file(database.endpoint());
        return file != null && Files.notExists(file);
    }

    /** A condition on a table's rows, which the database has checked if the table is there. */
    public Sql condition(TargetTable table, Text where, Map<String, UserSql.Parameter> parameters) {
        Database database = table.database();
        if (!(table instanceof NewTable)) {
            try (Session session = database.connect(false)) {
                Text name = new Text(table.written(), where.place());
                var _ = new SqlRelation(new Location.Relation(name, name, null, where), parameters, session);
            }
        }
        return new UserSql(where, database.dialect(), parameters).whole();
    }
}
