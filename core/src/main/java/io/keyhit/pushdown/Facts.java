package io.keyhit.pushdown;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlRelation;
import io.keyhit.table.jdbc.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks a database for what a proof rests on and no type can tell. It only reads, and asks each question once. */
public final class Facts {
    private final Database database;
    private final Map<Sql, Boolean> answers = new HashMap<>();

    public Facts(Database database) {
        this.database = database;
    }

    Database database() {
        return database;
    }

    /** Throws the obstacle if the query has a row, or if the database does not understand it. */
    void requireNone(Sql counterexamples, String obstacle) {
        if (!hasNone(counterexamples)) {
            throw new Obstacle(obstacle);
        }
    }

    /** Whether the database understands a query, and it has no row. */
    boolean hasNone(Sql query) {
        return answers.computeIfAbsent(query, this::isRefuted);
    }

    private boolean isRefuted(Sql counterexamples) {
        try {
            return first(counterexamples.plus(" LIMIT 1")) == null;
        } catch (KeyhitException e) {
            if (e.owner() == Owner.MACHINE) {
                throw e;
            }
            return false;
        }
    }

    /** The number that a query's first row starts with, or null if it has no row. */
    @Nullable
    Long first(Sql query) {
        return ask(query.text(), session -> {
            try (PreparedStatement statement = session.prepare(query);
                    ResultSet result = statement.executeQuery()) {
                return result.next() ? Long.valueOf(result.getLong(1)) : null;
            }
        });
    }

    long count(SqlRelation relation) {
        return requireNonNull(first(relation.select("COUNT(*)", List.of(), false)));
    }

    /** The text in a query's first column. */
    List<String> names(String query) {
        return ask(query, session -> {
            try (PreparedStatement statement = session.prepare(Sql.of(query));
                    ResultSet result = statement.executeQuery()) {
                List<String> names = new ArrayList<>();
                while (result.next()) {
                    names.add(result.getString(1));
                }
                return names;
            }
        });
    }

    /** The names of the columns that an index of a table starts with. */
    Set<String> indexed(TableName table) {
        return ask("the indexes of " + table.sql(), session -> {
            Connection connection = session.connection();
            String schema = table.schema() == null ? connection.getSchema() : table.schema();
            Set<String> names = new HashSet<>();
            try (ResultSet parts = connection.getMetaData().getIndexInfo(null, schema, table.own(), false, true)) {
                while (parts.next()) {
                    if (parts.getInt("ORDINAL_POSITION") == 1) {
                        names.add(parts.getString("COLUMN_NAME"));
                    }
                }
            }
            return names;
        });
    }

    private interface Question<T extends @Nullable Object> {
        T ask(Session session) throws SQLException;
    }

    private <T extends @Nullable Object> T ask(String shown, Question<T> question) {
        try (Readers.Lease lease = database.readers().lease(Readers.State.ANY)) {
            try {
                return question.ask(lease.session());
            } catch (SQLException e) {
                if (database.blame(e) != Owner.MACHINE) {
                    lease.session().rollBack();
                }
                throw e;
            }
        } catch (SQLException e) {
            throw database.failure(shown, e);
        }
    }
}
