package io.keyhit.cli.faults;

import io.keyhit.cli.support.Database;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.List;
import javax.sql.DataSource;

/** A real database, with each JDBC call to it noted and perhaps made to fail. */
record FaultySource(String url, Operations operations, Failure failure) {
    static final String REASON = "the database is unwell";

    /** By this SQLite says that its disk has failed. */
    private static final int SQLITE_IOERR = 10;

    enum Failure {
        /** The call is not made, and the connection stays. */
        REFUSED,
        /** The connection breaks before the call. */
        LOST,
        /** The connection breaks after the database has done what was asked. */
        UNANSWERED
    }

    DataSource dataSource() {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> connect());
    }

    private Object connect() throws SQLException {
        if (operations.fails("getConnection", "DataSource")) {
            throw exception();
        }
        Connection connection = Database.connect(url);
        operations.opened(connection);
        // Among them is the one by which PostgreSQL's driver offers COPY.
        Class<?>[] own = connection.getClass().getInterfaces();
        return wrap(
                connection, connection, url.startsWith("jdbc:postgresql") ? own : new Class<?>[] {Connection.class});
    }

    private Object wrap(Object real, Connection connection, Class<?>... interfaces) {
        return Forwarding.of(
                real,
                (method, call) -> {
                    Object result = intercept(method, call, connection);
                    return result != null && Wrapper.class.isAssignableFrom(method.getReturnType())
                            ? wrap(result, connection, method.getReturnType())
                            : result;
                },
                interfaces);
    }

    private Object intercept(Method method, Forwarding.Call call, Connection connection) throws Throwable {
        boolean closes = method.getName().equals("close");
        if (closes) {
            try {
                call.proceed();
            } finally {
                if (method.getDeclaringClass() == Connection.class) {
                    operations.closed(connection);
                }
            }
        }
        if (!List.of(method.getExceptionTypes()).contains(SQLException.class)
                || !operations.fails(
                        method.getName(), method.getDeclaringClass().getSimpleName())) {
            return closes ? null : call.proceed();
        }
        if (failure == Failure.UNANSWERED) {
            call.proceed();
        }
        if (failure != Failure.REFUSED) {
            connection.close();
        }
        throw exception();
    }

    private SQLException exception() {
        return new SQLException(REASON, failure == Failure.REFUSED ? "58030" : "08006", SQLITE_IOERR);
    }
}
