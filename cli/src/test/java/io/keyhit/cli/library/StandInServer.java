package io.keyhit.cli.library;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;

/**
 * Stands in for a database that the tests have no server of. It has that database's URL, and records what Keyhit sends to the driver. H2
 * runs the statements, except those that only the real one knows. It says that it can roll back a CREATE TABLE.
 */
final class StandInServer implements AutoCloseable {
    private static final Map<String, String> FOR_H2 = Map.of(
            "(?s).*(sp_\\w+applock|^SET [A-Z_]+ .*(ON|OFF)$|^ALTER SESSION).*",
            "SELECT 1",
            ".* FROM sys\\.databases.*",
            "SELECT 1 WHERE FALSE",
            "SELECT collation_name .*",
            "SELECT 'Latin1_General_CI_AS'",
            ".*COLLATIONPROPERTY.*",
            "SELECT 1252",
            " COLLATE \\w+",
            "",
            " ORDER BY ORDER OF q| OFFSET 0 ROWS .* ONLY| FOR READ ONLY",
            "",
            "\\(MAX\\)",
            "",
            "AS datetime",
            "AS TIMESTAMP");

    private final String url;
    private final String storage = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
    private final Connection own;
    private final List<String> sent = new CopyOnWriteArrayList<>();
    private final Map<String, SQLException> failures = new HashMap<>();
    private final Map<String, String> typeNames = new HashMap<>();

    StandInServer(String url, String tables) throws SQLException {
        this.url = url;
        this.own = DriverManager.getConnection(storage);
        try (Statement statement = own.createStatement()) {
            statement.execute(tables);
        }
    }

    /** Has the statements that start in some way fail. */
    void failOn(String start, SQLException failure) {
        failures.put(start, failure);
    }

    /** Has the driver call one of H2's types by another name. */
    void nameType(String inH2, String name) {
        typeNames.put(inH2, name);
    }

    /** Each statement, and each call of a setter as {@code name value}. */
    List<String> sent() {
        return sent;
    }

    DataSource source() {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (_, _, _) -> wrap(DriverManager.getConnection(storage)));
    }

    private Object wrap(Object real) throws ClassNotFoundException {
        Class<?> type = switch (real) {
            case Connection _ -> Class.forName("com.microsoft.sqlserver.jdbc.ISQLServerConnection");
            case PreparedStatement _ -> Class.forName("com.microsoft.sqlserver.jdbc.ISQLServerPreparedStatement");
            case Statement _ -> Statement.class;
            case ResultSet _ -> ResultSet.class;
            case ResultSetMetaData _ -> ResultSetMetaData.class;
            case DatabaseMetaData _ -> DatabaseMetaData.class;
            case null, default -> null;
        };
        return type == null
                ? real
                : Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {type},
                        (_, method, arguments) -> call(real, method, arguments));
    }

    private Object call(Object real, Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (name.startsWith("set") && arguments != null) {
            sent.add(name + " " + arguments[arguments.length - 1]);
        }
        if (name.matches("prepareStatement|execute(Query)?") && arguments != null) {
            arguments[0] = forH2((String) arguments[0]);
        }
        if (name.equals("setDateTimeOffset")) {
            ((PreparedStatement) real).setString((int) arguments[0], arguments[1].toString());
        }
        if (!method.getDeclaringClass().isInstance(real) || name.equals("setTransactionIsolation")) {
            return null;
        }
        if (name.equals("setNString")
                && ((PreparedStatement) real).getParameterMetaData().getParameterCount() == 0) {
            return null;
        }
        try {
            Object result = method.invoke(real, arguments);
            return switch (name) {
                case "getURL" -> url;
                case "supportsDataDefinitionAndDataManipulationTransactions" -> true;
                case "dataDefinitionCausesTransactionCommit" -> false;
                case "getColumnTypeName" -> typeNames.getOrDefault((String) result, (String) result);
                default -> wrap(result);
            };
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private String forH2(String statement) throws SQLException {
        sent.add(statement);
        for (Map.Entry<String, SQLException> failure : failures.entrySet()) {
            if (statement.startsWith(failure.getKey())) {
                throw failure.getValue();
            }
        }
        String changed = statement;
        for (Map.Entry<String, String> rule : FOR_H2.entrySet()) {
            changed = changed.replaceAll(rule.getKey(), rule.getValue());
        }
        return changed;
    }

    @Override
    public void close() throws SQLException {
        own.close();
    }
}
