package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException.Owner;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DuckDB. */
final class DuckDbDialect extends SqlDialect {
    private static final String SCHEME = "jdbc:duckdb:";

    @Override
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        properties.remove("user");
        prefer(endpoint, properties, "jdbc_stream_results", "true");
        Path file = file(endpoint);
        if (file == null) {
            return endpoint.url();
        }
        if (!writes) {
            requireFile(file, endpoint);
        }
        int options = endpoint.url().indexOf(';');
        return SCHEME + file + (options < 0 ? "" : endpoint.url().substring(options));
    }

    @Override
    public @Nullable Path file(Endpoint endpoint) {
        String name = endpoint.url().substring(SCHEME.length()).split(";", 2)[0];
        return name.isEmpty() || name.matches("(:|\\w{2,}:).*")
                ? null
                : endpoint.directory().resolve(name);
    }

    /** Every transaction is a snapshot, and a connection that only reads cannot be open beside one that writes. */
    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.DOLLAR_STRINGS, SqlLexer.Feature.NESTED_COMMENTS);
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "hugeint", "uhugeint", "ubigint" -> SqlType.DECIMAL;
            case "utinyint", "usmallint", "uinteger" -> SqlType.INTEGER;
            case "float" -> SqlType.FLOAT;
            case "bit" -> SqlType.OTHER;
            default -> super.kind(jdbcType, typeName);
        };
    }

    @Override
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        return value instanceof BigDecimal number && number.precision() > 38 ? null : super.comparand(column, value);
    }

    /** The driver gives no states, and each message starts with its kind. */
    @Override
    Owner blame(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.matches("(?s).*(Constraint|Conversion|Out of Range) Error.*")
                ? Owner.DATA
                : message.matches("(?s).*(Parser|Binder|Catalog) Error.*") ? Owner.JOB : Owner.MACHINE;
    }
}
