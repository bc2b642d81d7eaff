package io.keyhit.table.jdbc;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The kinds of database that Keyhit knows the ways of. */
public enum Product {
    POSTGRESQL("org.postgresql.Driver", "postgresql"),
    /** MySQL too. */
    MARIADB("org.mariadb.jdbc.Driver", "mariadb", "mysql"),
    SQLITE("org.sqlite.JDBC", "sqlite"),
    H2("org.h2.Driver", "h2"),
    SQL_SERVER("com.microsoft.sqlserver.jdbc.SQLServerDriver", "sqlserver"),
    ORACLE("", "oracle"),
    DB2("", "db2"),
    DUCKDB("", "duckdb"),
    /** Any other, such as one behind an ODBC bridge. It is sent only standard SQL. */
    STANDARD("");

    private final String bundledDriver;
    private final String schemes;

    Product(String bundledDriver, String... schemes) {
        this.bundledDriver = bundledDriver;
        this.schemes = String.join("|", schemes);
    }

    static Product of(String url) {
        for (Product product : values()) {
            if (product != STANDARD && url.matches("(?s)jdbc:(" + product.schemes + "):.*")) {
                return product;
            }
        }
        return STANDARD;
    }

    /** The driver's class, or empty if none is bundled. */
    String bundledDriver() {
        return bundledDriver;
    }

    /** Whether the bundled driver's classes may be named. A program that uses the library need not have them. */
    public boolean driverIsOnClassPath() {
        return Product.class.getResource("/" + bundledDriver.replace('.', '/') + ".class") != null;
    }

    SqlDialect newDialect(@Nullable ZoneId timeZone) {
        return switch (this) {
            case POSTGRESQL -> new PostgresDialect();
            case MARIADB -> new MariaDbDialect(timeZone);
            case SQLITE -> new SqliteDialect();
            case H2 -> new H2Dialect();
            case SQL_SERVER -> new SqlServerDialect();
            case ORACLE -> new OracleDialect();
            case DB2 -> new Db2Dialect();
            case DUCKDB -> new DuckDbDialect();
            case STANDARD -> new SqlDialect();
        };
    }
}
