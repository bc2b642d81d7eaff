package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.BenchmarkFailure;
import io.keyhit.benchmarks.process.Contender;
import io.keyhit.benchmarks.process.EmbeddedRace;
import io.keyhit.benchmarks.process.PolarsInstall;
import io.keyhit.benchmarks.process.PostgresServer;
import io.keyhit.benchmarks.process.SparkInstall;
import io.keyhit.benchmarks.process.Stopwatch;
import io.keyhit.benchmarks.process.Timing;
import io.keyhit.benchmarks.workload.Script;
import io.keyhit.benchmarks.workload.Workload;
import io.keyhit.benchmarks.workload.Workloads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        sortOptions = false,
        sortSynopsis = false,
        description = {
            "Times keyhit against its peers as whole processes, and checks that their rows agree. "
                    + "The ratio is the faster peer's median time divided by keyhit's.",
            "Database workloads need psql, and use the server whose JDBC URL is in " + PostgresServer.URL_VARIABLE
                    + ", or else a throwaway one. Their tables go into schemas named keyhit_*."
        })
public final class BenchmarkCommand implements Callable<Integer> {
    @CommandLine.Mixin
    private final Options options = new Options();

    private final Report report = new Report();

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchmarkCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        Optional<String> mistake = options.mistake();
        if (mistake.isPresent()) {
            System.err.println("error: " + mistake.get());
            return CommandLine.ExitCode.USAGE;
        }
        try {
            if (options.printNeeds) {
                System.out.println(options.needsServer() ? "server" : "nothing");
            } else if (options.planner) {
                new PlannerCheck(options, new Stopwatch(), report).run();
            } else if (options.onlyGenerate) {
                generate();
            } else {
                measure();
            }
            return CommandLine.ExitCode.OK;
        } catch (BenchmarkFailure | IOException e) {
            System.err.println("error: " + (e instanceof BenchmarkFailure ? e.getMessage() : e));
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            System.out.print(report.markdown());
        }
    }

    private void generate() throws IOException, InterruptedException {
        for (Workload workload : Workloads.ALL) {
            boolean servesThreadsCheck = workload.equals(Workloads.KEY) && options.selects(Options.THREADS_CHECK);
            if (options.selects(workload.name()) || servesThreadsCheck) {
                for (int rows : workload.sourceRows(options.sizes())) {
                    try (Stage stage = new Stage(options, workload, rows)) {
                        stage.prepare();
                        System.out.println(stage.folder());
                    }
                }
            }
        }
    }

    private void measure() throws IOException, InterruptedException {
        Race race = new Race(new Stopwatch(), options.runs);
        List<Contender> peers = peers();
        for (Workload workload : options.workloads()) {
            compare(race, workload, peers);
        }
        if (options.selects(Options.EMBEDDED)) {
            for (int keys : Workloads.KEY.sourceRows(options.sizes())) {
                List<EmbeddedRace.Figures> sides = new EmbeddedRace(options.root).run(keys, options.runs);
                report.addEmbedded(keys, sides.get(0), sides.get(1));
            }
        }
        if (options.selects(Options.THREADS_CHECK)) {
            checkThreads(race);
        }
    }

    private List<Contender> peers() throws IOException, InterruptedException {
        List<Contender> peers = new ArrayList<>(List.of(Contender.duckDb(Script.DUCKDB)));
        if (options.needsServer()) {
            peers.addAll(List.of(Contender.rowByRow(), Contender.psql()));
        }
        if (options.workloads().stream().anyMatch(each -> each.has(Script.SPARK))) {
            peers.add(new SparkInstall(options.root).build().peer());
        }
        if (!options.noPolars && options.workloads().stream().anyMatch(each -> each.has(Script.POLARS))) {
            PolarsInstall.under(options.root.resolve("benchmarks/target")).ifPresent(peers::add);
        }
        return peers;
    }

    private void compare(Race race, Workload workload, List<Contender> peers) throws IOException, InterruptedException {
        Result smaller = null;
        for (int rows : workload.sourceRows(options.sizes())) {
            System.err.println(workload.name() + ", " + rows + " rows");
            try (Stage stage = new Stage(options, workload, rows)) {
                stage.prepare();
                List<Contender> contenders = new ArrayList<>(List.of(stage.keyhit()));
                peers.stream()
                        .filter(peer -> workload.has(peer.script()))
                        .map(stage::peer)
                        .forEach(contenders::add);
                Result result = Result.of(workload, rows, race.run(stage, contenders));
                report.addResult(result);
                if (smaller != null) {
                    report.addGrowth(smaller, result);
                }
                smaller = result;
            }
        }
    }

    private void checkThreads(Race race) throws IOException, InterruptedException {
        Contender keyhit = Contender.keyhit(options.keyhit);
        List<Contender> contenders = List.of(keyhit.withOption("--threads", "1"), keyhit.withOption("--threads", "2"));
        for (int rows : Workloads.KEY.sourceRows(options.sizes())) {
            System.err.println(Options.THREADS_CHECK + ", " + rows + " rows");
            try (Stage stage = new Stage(options, Workloads.KEY, rows)) {
                stage.prepare();
                List<Timing> timings = List.copyOf(race.run(stage, contenders).values());
                report.addThreads(rows, timings.get(0), timings.get(1));
            }
        }
    }
}
