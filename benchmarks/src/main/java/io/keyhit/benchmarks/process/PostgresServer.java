package io.keyhit.benchmarks.process;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The server whose JDBC URL is in the environment, as psql reaches it. */
public final class PostgresServer {
    public static final String URL_VARIABLE = "KEYHIT_POSTGRESQL";

    private static final List<String> PSQL =
            List.of("psql", "--no-psqlrc", "--no-password", "--quiet", "--set=ON_ERROR_STOP=1");

    /** By the driver's name for each. A command line would show the password to every user. */
    private static final Map<String, String> PSQL_VARIABLES = Map.of(
            "PGHOST", "PGHOST",
            "PGPORT", "PGPORT",
            "PGDBNAME", "PGDATABASE",
            "user", "PGUSER",
            "password", "PGPASSWORD",
            "sslmode", "PGSSLMODE");

    private final Map<String, String> environment = new HashMap<>();

    PostgresServer(String url) {
        try {
            for (DriverPropertyInfo setting : DriverManager.getDriver(url).getPropertyInfo(url, new Properties())) {
                if (setting.value != null && PSQL_VARIABLES.containsKey(setting.name)) {
                    environment.put(PSQL_VARIABLES.get(setting.name), setting.value);
                }
            }
        } catch (SQLException e) {
            throw new BenchmarkFailure(
                    "set " + URL_VARIABLE + " to a URL such as jdbc:postgresql://localhost/scratch?user=me");
        }
    }

    public static boolean isGiven() {
        return !givenUrl().isEmpty();
    }

    static PostgresServer given() {
        return new PostgresServer(givenUrl());
    }

    static List<String> psqlCommand(String... arguments) {
        return Stream.concat(PSQL.stream(), Stream.of(arguments)).toList();
    }

    Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    /** Returns what psql printed. */
    String psql(Path folder, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(psqlCommand(arguments)).directory(folder.toFile());
        builder.environment().putAll(environment);
        return Commands.run("psql", builder);
    }

    private static String givenUrl() {
        return System.getenv().getOrDefault(URL_VARIABLE, "");
    }
}
