package io.keyhit.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The databases that tests run on: the embedded ones, and each server whose JDBC URL is in its variable, as under
 * {@code scripts/with-databases}. {@code -Dkeyhit.databases=h2,mariadb} names them instead, and a server that is then
 * missing is a failure.
 */
public enum DatabaseKind {
    SQLITE,
    H2,
    POSTGRESQL,
    MARIADB;

    /** The strategies under which a job that reads a database must give the same rows. */
    public static final List<String> STRATEGIES =
            List.of("cached", "partitioned", "blocked", "sparse", "reload", "pushdown");

    public static List<DatabaseKind> inUse() {
        String named = System.getProperty("keyhit.databases");
        if (named != null) {
            return Stream.of(named.split(",", -1)).map(DatabaseKind::named).toList();
        }
        return Stream.of(values())
                .filter(kind -> !kind.isServer() || System.getenv(kind.variable()) != null)
                .toList();
    }

    public static DatabaseKind named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    public boolean isServer() {
        return this == POSTGRESQL || this == MARIADB;
    }

    String serverUrl() {
        String url = System.getenv(variable());
        assertThat(url).as("%s, which scripts/with-databases sets", variable()).isNotBlank();
        return url;
    }

    private String variable() {
        return "KEYHIT_" + name();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
