package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each bundled network driver, against a server that hangs up on every caller. */
@Timeout(60)
class ConnectionFailureTest {
    private final AtomicInteger calls = new AtomicInteger();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://ADDRESS/dwh?user=etl&password=hunter2",
                "jdbc:mariadb://ADDRESS/dwh?user=etl&password=hunter2",
                "jdbc:mysql://ADDRESS/dwh?user=etl&password=hunter2",
                "jdbc:sqlserver://ADDRESS;user=etl;password={hunter2;x};loginTimeout=1",
                "jdbc:h2:tcp://ADDRESS/dwh;USER=etl;PASSWORD=hunter2"
            })
    void namesTheConnectionAndNotItsPassword(String url) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), """
                connections: {warehouse: {url: "${DB}"}}
                source: {connection: warehouse, table: orders}
                target: {file: out.csv}
                """);
        try (var server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            new Thread(() -> hangUp(server)).start();
            var terminal = new Terminal(folder);
            terminal.setVariable("DB", url.replace("ADDRESS", "127.0.0.1:" + server.getLocalPort()));

            Outcome outcome = terminal.run(List.of("run", "job.yaml", "-v"));

            assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(3);
            assertThat(outcome.err()).contains("error:", "warehouse").doesNotContain("hunter2");
            assertThat(calls).hasPositiveValue();
            assertThat(folder.resolve("out.csv")).doesNotExist();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"jdbc:postgresql://localhost?password=hunter2", "jdbc:postgresql://etl:hunter2@localhost/dwh"})
    void theDriverDoesNotLogAMalformedUrl(String url) throws IOException {
        Files.writeString(
                folder.resolve("job.yaml"),
                "connections: {db: {url: '" + url + "'}}\nsource: {connection: db, table: t}");
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger.getLogger("").addHandler(handler);
        try {
            Outcome outcome = new Terminal(folder).run(List.of("run", "job.yaml"));
            handler.flush();
            assertThat(outcome.exitCode()).isEqualTo(2);
            assertThat(outcome.err() + log.toString(UTF_8)).doesNotContain("hunter2");
        } finally {
            Logger.getLogger("").removeHandler(handler);
        }
    }

    private void hangUp(ServerSocket server) {
        while (!server.isClosed()) {
            try (var caller = server.accept()) {
                calls.incrementAndGet();
                caller.setSoLinger(true, 0);
            } catch (IOException closed) {
                return;
            }
        }
    }
}
