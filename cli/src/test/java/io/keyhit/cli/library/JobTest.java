package io.keyhit.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Figures;
import io.keyhit.Job;
import io.keyhit.JobRun;
import io.keyhit.Lookup;
import io.keyhit.Options;
import io.keyhit.Row;
import io.keyhit.Step;
import io.keyhit.Table;
import io.keyhit.Target;
import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class JobTest {
    @Test
    @Timeout(60)
    void aCheckedExceptionOfTheProgramEndsTheRun() {
        IOException failure = new IOException("as Scala or Kotlin may throw");
        Job job = Job.from(Table.rows(List.of("id"), List.of(List.of(1))))
                .target(Target.rows(row -> ExceptionUtils.rethrow(failure)));
        assertThatThrownBy(job::run).hasCause(failure);
    }

    @TempDir
    Path folder;

    static List<DatabaseKind> databases() {
        return DatabaseKind.inUse();
    }

    private static Table numbers(long count) {
        return Table.rows(
                List.of("n"),
                () -> LongStream.range(0, count).<List<?>>mapToObj(List::of).iterator());
    }

    @Test
    void aDefaultThatIsAStringStaysText() {
        List<Row> rows = new ArrayList<>();
        Job.from(numbers(1))
                .lookup(
                        "none",
                        Lookup.in(Table.rows(List.of("n", "a", "b", "c", "d"), List.of(List.of(9, "", "", "", ""))))
                                .match("n")
                                .orDefault("a", "NULL")
                                .orDefault("b", "SYSDATE")
                                .orDefault("c", "$$X")
                                .orDefault("d", null))
                .target(Target.rows(rows::add))
                .run();
        assertThat(rows).singleElement().hasToString("{n=0, a=NULL, b=SYSDATE, c=$$X, d=null}");
    }

    @Test
    void aParameterServesAVariableThatIsNotDeclaredButNoOtherName() {
        Job job = Job.parse("target: {file: '${PATH}.csv'}", folder).source(numbers(1));
        Options options = Options.defaults().parameter("PATH", "given");
        job.run(options);
        assertThat(folder.resolve("given.csv")).hasContent("n\n0");
        assertThatThrownBy(() -> job.run(options.parameter("PAHT", "x")))
                .hasMessageContaining("PAHT: the job declares no such parameter");
    }

    @Test
    void rowsComeInOrderAndOutlastTheRun() throws IOException {
        Path file = Files.write(
                folder.resolve("in.csv"),
                Stream.concat(Stream.of("n,text"), IntStream.range(0, 50_000).mapToObj(n -> n + ",row " + n))
                        .toList());
        List<Row> rows = new ArrayList<>();
        Figures figures = Job.from(Table.file(file).type("n", "integer"))
                .parameter("LEAST", 0)
                .steps(Step.filter("n >= $$LEAST"))
                .target(Target.rows(rows::add))
                .run(Options.defaults().threads(3).parameter("least", 10));
        assertThat(figures.rowsDropped()).isEqualTo(10);
        assertThat(rows.stream()
                        .map(row -> row.index() + "/" + row.text("n") + "/" + row.text("text"))
                        .toList())
                .isEqualTo(IntStream.range(10, 50_000)
                        .mapToObj(n -> n + "/" + n + "/row " + n)
                        .toList());
    }

    @Test
    void aCancelledRunShowsProgressAndChangesNothing() throws IOException, InterruptedException {
        Path target = Files.writeString(folder.resolve("out.csv"), "old");
        CountDownLatch going = new CountDownLatch(5000);
        try (JobRun run = Job.from(numbers(Long.MAX_VALUE))
                .target(Target.file(target).when("n < 9"), Target.rows(row -> going.countDown()))
                .start(Options.defaults())) {
            going.await();
            assertThat(run.progress().rowsRead()).isGreaterThanOrEqualTo(5000);
            assertThat(run.isDone()).isFalse();
            run.cancel();
            assertThatThrownBy(run::await).isInstanceOf(CancellationException.class);
            assertThat(run.figures().rowsRead()).isGreaterThanOrEqualTo(5000);
        }
        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void anInterruptCancelsARunThatIsStillLoading() {
        Job job = Job.from(numbers(1))
                .lookup(
                        "endless",
                        Lookup.in(numbers(Long.MAX_VALUE).filter("n < 0"))
                                .match("n")
                                .with("strategy", "cached"))
                .target(Target.file(folder.resolve("out.csv")));
        Thread.currentThread().interrupt();
        assertThatThrownBy(job::run).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void failuresKeepTheirOwnersAndWarningsAreListed() {
        Job job = Job.from(numbers(3)).lookup("few", Lookup.in(numbers(0)).match("n"));
        assertThatThrownBy(job::run)
                .hasMessageContaining("Give it a target")
                .extracting("owner")
                .isEqualTo(KeyhitException.Owner.JOB);
        assertThat(job.explain(Options.defaults())).contains("cached");
        Job written = job.target(Target.file(folder.resolve("out.csv")));
        assertThatThrownBy(() -> written.with("expect", Map.of("min_rows", 4)).run())
                .extracting("owner")
                .isEqualTo(KeyhitException.Owner.DATA);
        RuntimeException own = new IllegalStateException();
        assertThatThrownBy(() -> job.target(Target.rows(row -> {
                            throw own;
                        }))
                        .run())
                .isSameAs(own);
        assertThat(folder).isEmptyDirectory();
        assertThat(written.run().warnings()).singleElement().asString().contains("is empty");
    }

    @ParameterizedTest
    @MethodSource("databases")
    void aDimensionAndItsFactsAreLoadedThroughOneDataSource(DatabaseKind kind) throws SQLException {
        try (Database database = new Database(kind, folder)) {
            database.execute(
                    "CREATE TABLE dim (sk INTEGER PRIMARY KEY, n INTEGER); CREATE TABLE facts (sk INTEGER); INSERT INTO dim VALUES (5, 1)");
            CountingSource source = new CountingSource(database.url());
            Figures figures = Job.from(numbers(3))
                    .lookup(
                            "dim",
                            Lookup.in(Table.table(source.source(), "dim"))
                                    .match("n")
                                    .with("dynamic", Map.of("sequence", "sk", "write_back", true)))
                    .target(Target.table(source.source(), "facts").columns("sk"))
                    .run();
            assertThat(figures.lookups().get("dim").inserted()).isEqualTo(2);
            assertThat(database.select("SELECT d.n, f.sk FROM facts f JOIN dim d ON d.sk = f.sk ORDER BY d.n"))
                    .containsExactly("0,6", "1,5", "2,7");
            assertThat(source.open()).isZero();
        }
    }
}
