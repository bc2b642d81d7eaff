package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a run sees when someone else changes its reference between two rows. */
@Timeout(120)
class ChangingReferenceTest {
    private static final String JOB = """
            connections: {db: {url: "${DB}"}}
            source: {file: "-"}
            lookups:
              items: {connection: db, table: items, match: id}
            steps: [{filter: id > 0}, {lookup: items}]
            target: {columns: [id, state]}
            """;

    /** More than the program reads ahead, so the first row has been looked up when the last of these is read. */
    private static final String FILLER = ("0," + "x".repeat(100) + "\n").repeat(100_000);

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.keyhit.cli.support.DatabaseKind#inUse")
    void sparseSeesOneState(DatabaseKind kind) throws IOException, SQLException {
        assertThat(run(kind, "sparse")).isEqualTo("id,state\n1,old\n2,old\n1,old\n");
    }

    @ParameterizedTest
    @MethodSource("io.keyhit.cli.support.DatabaseKind#inUse")
    void reloadSeesTheChange(DatabaseKind kind) throws IOException, SQLException {
        assertThat(run(kind, "reload")).isEqualTo("id,state\n1,old\n2,new\n1,new\n");
    }

    private String run(DatabaseKind kind, String strategy) throws IOException, SQLException {
        Files.writeString(folder.resolve("job.yaml"), JOB);
        try (var database = new Database(kind, folder)) {
            if (kind == DatabaseKind.SQLITE) {
                // In any other mode, a reader keeps writers out.
                database.select("PRAGMA journal_mode = WAL");
            }
            database.execute(
                    "CREATE TABLE items (id INTEGER, state VARCHAR(3)); INSERT INTO items VALUES (1, 'old'), (2, 'old')");
            var terminal = new Terminal(folder);
            terminal.setVariable("DB", database.url());
            terminal.setInput(() -> new SequenceInputStream(
                    new SequenceInputStream(text("id,note\n1,\n" + FILLER), changing(database)), text("2,\n1,\n")));
            Outcome outcome = terminal.run(
                    List.of("run", "job.yaml", "--strategy", strategy, "--threads", "2", "--chunk-size", "65536"));
            assertThat(outcome.exitCode()).as(outcome.err()).isZero();
            return outcome.out();
        }
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    /** An empty stream, which changes the table when its reader is done with it. */
    private static InputStream changing(Database database) {
        return new ByteArrayInputStream(new byte[0]) {
            @Override
            public void close() throws IOException {
                try {
                    database.execute("UPDATE items SET state = 'new'");
                } catch (SQLException e) {
                    throw new IOException(e);
                }
            }
        };
    }
}
