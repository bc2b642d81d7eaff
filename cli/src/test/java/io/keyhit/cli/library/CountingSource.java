package io.keyhit.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Database;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;

/** A data source that knows how many of its connections are open. */
final class CountingSource {
    private final List<Connection> given = new CopyOnWriteArrayList<>();
    private final DataSource source;

    CountingSource(String url) {
        this.source = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    assertThat(method.getName()).isEqualTo("getConnection");
                    Connection connection = Database.connect(url);
                    given.add(connection);
                    return connection;
                });
    }

    DataSource source() {
        return source;
    }

    int open() throws SQLException {
        int open = 0;
        for (Connection connection : given) {
            open += connection.isClosed() ? 0 : 1;
        }
        return open;
    }
}
