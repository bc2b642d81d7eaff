package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Figures;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** New keys are saved before the rows that hold them, and only what is published counts as written. */
class PublishingOrderTest {
    @TempDir
    Path folder;

    /** Runs a job whose {@code out.csv} cannot be put in place. */
    private Outcome run(String job) throws Exception {
        Files.writeString(folder.resolve("in.csv"), "id,code\n1,A\n2,B\n");
        Files.writeString(folder.resolve("dim.csv"), "sk,code\n");
        Files.writeString(folder.resolve("child.csv"), "id,sk\n");
        Files.writeString(folder.resolve("job.yaml"), job);
        Operations operations = new Operations(operation ->
                operation.name().equals("rename") && operation.subject().equals("out.csv"));
        return new Terminal(new FaultyFiles(operations, "Input/output error").wrap(folder))
                .run(Terminal.words("run job.yaml --stats " + Figures.FILE));
    }

    @Test
    void filesAndThenDatabasesThatAreWrittenBackGoFirst() throws Exception {
        try (Database facts = new Database(DatabaseKind.SQLITE, folder);
                Database keys = new Database(DatabaseKind.SQLITE, folder)) {
            facts.execute("CREATE TABLE facts (id INTEGER)");
            keys.execute("CREATE TABLE dim (id INTEGER PRIMARY KEY, number INTEGER)");
            Outcome outcome = run("""
                    connections: {facts: {url: '%s'}, keys: {url: '%s'}}
                    source: {file: in.csv}
                    lookups:
                      child: {file: child.csv, match: id, dynamic: {set: sk, write_back: true}}
                      in_table: {connection: keys, table: dim, match: id, dynamic: {sequence: number, write_back: true}}
                      in_file: {file: dim.csv, match: code, dynamic: {sequence: sk, write_back: true}}
                    steps: [{lookup: in_table}, {lookup: in_file}, {lookup: child}]
                    targets:
                      - {file: first.csv, when: id = 1}
                      - {file: out.csv}
                      - {connection: facts, table: facts, columns: id}
                    """.formatted(facts.url(), keys.url()));
            assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(4);
            assertThat(outcome.err()
                            .lines()
                            .filter(line -> line.startsWith("  "))
                            .limit(5))
                    .containsExactlyElementsOf(List.of(
                            "  dim.csv is in place",
                            "  child.csv is in place",
                            "  connection keys (dim) is committed",
                            "  connection facts (facts) is committed",
                            "  first.csv is in place"));
            assertThat(Figures.read(folder)).containsEntry("exit", "4").containsEntry("rows_written", "3");
        }
    }
}
