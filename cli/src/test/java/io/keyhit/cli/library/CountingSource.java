package io.keyhit.cli.library;
import java.util.List;
import java.nio.file.Path;
import java.io.IOException;
import io.keyhit.Figures;
import io.keyhit.Options;
import io.keyhit.Row;
import org.apache.commons.io.file.PathUtils;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.lang.reflect.Proxy;
import javax.sql.DataSource;
import java.sql.DriverManager;
import java.sql.Connection;
import java.sql.SQLException;
import io.keyhit.cli.support.Database;
import io.keyhit.Target;
import io.keyhit.Step;
import io.keyhit.Lookup;
import io.keyhit.Table;
import io.keyhit.Job;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.assertThat;


/** A data source that knows how many of its connections are open. */
final class CountingSource {
    private final List<Connection> given = new CopyOnWriteArrayList<>();
    private final DataSource source;

    CountingSource(String url) {
        this.source = (DataSource) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
            assertThat(method.getName()).isEqualTo("getConnection");
            Connection connection = DriverManager.getConnection(url);
            given.add(connection);
            return connection;
        });
    }

    DataSource source() { return source; }

    int open() throws SQLException {
        int open = 0;
        for (Connection connection : given) { open += connection.isClosed() ? 0 : 1; }
        return open;
    }
}
