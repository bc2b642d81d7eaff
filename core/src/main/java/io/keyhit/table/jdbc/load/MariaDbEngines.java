package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the tables of MariaDB and MySQL whose storage engine cannot roll back, also behind a view. */
final class MariaDbEngines {
    private static final Pattern TABLE_IN_VIEW =
            Pattern.compile("(?i)(?:from|join) \\(*+`((?:[^`]|``)++)`\\.`((?:[^`]|``)++)`");

    private MariaDbEngines() {}

    /** See {@link LoadDialect#obstacle}. */
    static @Nullable String obstacle(TableName table, Session session) throws SQLException {
        String schema = table.schema() == null ? session.firstValue(Sql.of("SELECT DATABASE()")) : table.schema();
        return obstacleInEngine(List.of(String.valueOf(schema), table.own()), session);
    }

    /** A view has no engine of its own, so those of the tables in its definition count. */
    private static @Nullable String obstacleInEngine(List<String> name, Session session) throws SQLException {
        String quoted =
                session.database().quote(name.get(0)) + "." + session.database().quote(name.get(1));
        String engine = about(
                name,
                "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine) WHERE transactions <> 'YES' AND",
                session);
        if (engine != null) {
            return "the engine " + engine
                    + " has no transactions, so a failed run could not be undone. Change it with ALTER TABLE " + quoted
                    + " ENGINE = InnoDB.";
        }
        String definition = about(name, "SELECT view_definition FROM information_schema.views WHERE", session);
        if (definition == null) {
            return null;
        }
        boolean seesTables = false;
        for (List<String> base : namesIn(definition)) {
            if (about(base, "SELECT 1 FROM information_schema.tables WHERE", session) != null) {
                seesTables = true;
                String obstacle = obstacleInEngine(base, session);
                if (obstacle != null) {
                    return obstacle;
                }
            }
        }
        return seesTables
                ? null
                : "the connection's user cannot see the tables behind the view " + quoted
                        + ", and so whether a failed run could be undone. Write to the table itself, or grant SHOW VIEW on the view and SELECT on its tables.";
    }

    private static @Nullable String about(List<String> name, String start, Session session) throws SQLException {
        return session.firstValue(new Sql(start + " table_schema = ? AND table_name = ?", List.copyOf(name)));
    }

    /** The server stores a view with each table's schema and name in backticks. */
    private static List<List<String>> namesIn(String definition) {
        return TABLE_IN_VIEW
                .matcher(definition)
                .results()
                .map(found -> List.of(
                        found.group(1).replace("``", "`"), found.group(2).replace("``", "`")))
                .distinct()
                .toList();
    }
}
