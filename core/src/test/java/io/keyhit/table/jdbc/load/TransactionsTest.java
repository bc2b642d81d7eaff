package io.keyhit.table.jdbc.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Place;
import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.job.Text;
import io.keyhit.storage.Commit;
import io.keyhit.storage.Output;
import io.keyhit.storage.Publication;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Endpoint;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Column;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job cannot bring about at a chosen moment. */
class TransactionsTest {
    private static final Place PLACE = new Place("the test");

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private Connection observer;
    private Transactions transactions;

    @TempDir
    Path folder;

    @BeforeEach
    void open() throws SQLException {
        observer = DriverManager.getConnection(url);
        execute("CREATE TABLE t (id INTEGER); INSERT INTO t VALUES (1), (20)");
        transactions = new Transactions(folder);
    }

    @AfterEach
    void close() throws SQLException {
        transactions.close();
        observer.close();
    }

    @Test
    void theDatabaseCanMakeTheRowsItself() throws SQLException {
        assertThat(replaceFromTen().insertFrom(Sql.value(12).between("SELECT x FROM SYSTEM_RANGE(10, ", ")")))
                .isEqualTo(3);
        List<Commit> commits = transactions.prepare();
        assertThat(sum()).isEqualTo(21);
        commits.forEach(Commit::commit);
        assertThat(sum()).isEqualTo(34);
    }

    @Test
    void rowsThatTheDatabaseMakesMustMeetWhere() {
        replaceFromTen().insertFrom(Sql.of("SELECT 9"));
        assertThatThrownBy(transactions::prepare).hasMessageContaining("would not meet where");
    }

    @Test
    void aCommitWithoutAnAnswerIsInDoubt() throws SQLException {
        replaceFromTen().insertFrom(Sql.of("SELECT 10"));
        List<Commit> commits = transactions.prepare();
        execute("SELECT ABORT_SESSION(session_id) FROM information_schema.sessions WHERE session_id <> SESSION_ID()");
        try (Publication publication = new Publication()) {
            Output file = publication.create("out.csv", folder.resolve("out.csv"));
            assertThatThrownBy(() -> publication.publish(commits, List.of(file)))
                    .isInstanceOfSatisfying(
                            KeyhitException.class,
                            failure -> assertThat(failure.owner()).isEqualTo(KeyhitException.Owner.PARTLY_PUBLISHED))
                    .hasMessageContainingAll(
                            "connection db (t) may or may not be committed", "out.csv is finished, and kept as");
        }
        assertThat(folder).isDirectoryContaining("glob:**/.keyhit-*.kept");
    }

    private Load replaceFromTen() {
        Database database =
                new Database(new Endpoint("db", PLACE, url, null, null, null, folder, null), 1, Messages.NONE, null);
        TargetTable table = new Catalog().find(database, new Text("t", PLACE));
        LoadPlan.Field id = table.field(new Column("id", Type.INTEGER), PLACE);
        return transactions.add(
                new LoadPlan(table, Mode.REPLACE, List.of(id), List.of(), Sql.of("id >= 10"), false, false));
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = observer.createStatement()) {
            statement.execute(sql);
        }
    }

    private long sum() throws SQLException {
        try (Statement statement = observer.createStatement();
                ResultSet result = statement.executeQuery("SELECT SUM(id) FROM t")) {
            result.next();
            return result.getLong(1);
        }
    }
}
