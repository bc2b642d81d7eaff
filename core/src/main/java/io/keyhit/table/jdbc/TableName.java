package io.keyhit.table.jdbc;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.error.Wording;
import io.keyhit.job.Text;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or synonym. Its name reaches the database only in quotes, so it stays a name whatever it holds.
 *
 * @param parts as they are stored, the table's own last
 * @param sql all of them, quoted
 */
public record TableName(List<String> parts, String sql) {
    /** A table that is there. */
    public record Found(TableName name, List<SqlColumn> columns) {}

    /** The name that the job has written, as the database would read it. */
    public static TableName of(String written, Database database) {
        return of(database.identifiers().parts(written), database);
    }

    private static TableName of(List<String> parts, Database database) {
        return new TableName(parts, parts.stream().map(database::quote).collect(Collectors.joining(".")));
    }

    public String own() {
        return parts.get(parts.size() - 1);
    }

    /** The part before its own, or null. */
    public @Nullable String schema() {
        return parts.size() < 2 ? null : parts.get(parts.size() - 2);
    }

    /**
     * Finds a table by that name or, failing that, the only one that differs from it in letter case alone. The session
     * may be rolled back.
     */
    public static Found find(Text written, Session session) {
        Database database = session.database();
        TableName name = of(written.value(), database);
        try {
            return name.describe(session);
        } catch (SQLException e) {
            if (database.blame(e) == Owner.MACHINE) {
                throw database.failure(name.emptyQuery(), e);
            }
            return name.findAlike(written, session, e);
        }
    }

    private Found findAlike(Text written, Session session, SQLException failure) {
        Database database = session.database();
        try {
            session.rollBack();
            Set<String> known = namesBeside(session);
            List<String> alike =
                    known.stream().filter(name -> Names.same(name, own())).toList();
            if (alike.isEmpty()) {
                throw written.place()
                        .mistake(database.endpoint() + " has no table " + written + ". "
                                + Wording.suggest(own(), known));
            }
            if (alike.size() == 1 && !alike.contains(own())) {
                List<String> respelled = new ArrayList<>(parts);
                respelled.set(parts.size() - 1, alike.get(0));
                return of(respelled, database).describe(session);
            }
        } catch (SQLException e) {
            // The first failure says more.
        }
        throw written.place().mistake(database.describe(emptyQuery(), failure));
    }

    /** Where JDBC's catalog has a table. */
    record Scope(@Nullable String catalog, @Nullable String schema) {}

    Scope scope(Session session) throws SQLException {
        Connection connection = session.connection();
        boolean hasSchemas = connection.getMetaData().supportsSchemasInTableDefinitions();
        return new Scope(
                hasSchemas || schema() == null ? connection.getCatalog() : schema(),
                !hasSchemas ? null : schema() == null ? connection.getSchema() : schema());
    }

    /** Its name with the catalog and the schema that a session takes it to be in. */
    public String fullName(Session session) throws SQLException {
        Scope scope = scope(session);
        return scope.catalog() + "." + scope.schema() + "." + own();
    }

    /** The names of the tables in its schema. */
    public Set<String> namesBeside(Session session) throws SQLException {
        Scope scope = scope(session);
        Set<String> names = new TreeSet<>();
        try (ResultSet tables =
                session.connection().getMetaData().getTables(scope.catalog(), scope.schema(), "%", null)) {
            while (tables.next()) {
                if (!String.valueOf(tables.getString("TABLE_TYPE")).matches(".*(SYSTEM|INDEX|SEQUENCE|TYPE).*")) {
                    names.add(tables.getString("TABLE_NAME"));
                }
            }
        }
        return names;
    }

    private Found describe(Session session) throws SQLException {
        List<SqlColumn> columns = session.describe(Sql.of(emptyQuery()));
        return new Found(this, session.database().dialect().complete(columns, Sql.of(sql), session));
    }

    private String emptyQuery() {
        return "SELECT * FROM " + sql + " WHERE 1 = 0";
    }
}
