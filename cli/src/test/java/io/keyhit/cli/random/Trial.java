package io.keyhit.cli.random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.random.Model.Failure;
import io.keyhit.cli.support.Figures;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one job, as often as asked, and compares each run with the {@link Model}. */
final class Trial {
    private final String title;
    private final Dice dice;
    private final Job job;
    private final Model model;
    private final Map<String, String> environment;

    Trial(String title, Dice dice, Job job, Map<String, String> environment) {
        this.title = title;
        this.dice = dice;
        this.job = job;
        this.model = new Model(job);
        this.environment = environment;
    }

    /** Returns the strategies that served the job's lookups; none if the run had to fail. */
    List<String> run(Path root, String... options) throws IOException {
        return runAt(Files.createTempDirectory(root, "job"), options);
    }

    /** Runs it in a folder that earlier runs may have left caches in, and checks where each cache has come from. */
    void runIn(Path folder, String cacheState, String... options) throws IOException {
        if (!runAt(folder, options).isEmpty()) {
            assertThat(Figures.read(folder))
                    .as(title)
                    .containsValue(cacheState)
                    .doesNotContainValue(cacheState.equals("built") ? "reused" : "built");
        }
    }

    private List<String> runAt(Path folder, String... options) throws IOException {
        List<String> command = command(options);
        Map<String, String> inputs = job.files();
        for (var input : inputs.entrySet()) {
            Files.writeString(folder.resolve(input.getKey()), input.getValue());
        }
        var terminal = new Terminal(folder);
        environment.forEach(terminal::setVariable);
        try {
            return compare(terminal.run(command), folder);
        } catch (IOException | RuntimeException | AssertionError problem) {
            String listing = inputs.entrySet().stream()
                    .map(input -> "-- " + input.getKey() + " --\n" + input.getValue())
                    .collect(joining());
            throw new AssertionError(
                    title + ": keyhit " + String.join(" ", command) + "\n" + problem + "\n" + listing, problem);
        }
    }

    private List<String> command(String... options) {
        List<String> command = new ArrayList<>(List.of("run", Job.FILE, "--threads", dice.oneOf("1", "2", "3", "8")));
        if (dice.chance(80)) {
            command.addAll(List.of("--chunk-size", String.valueOf(dice.between(1, dice.chance(50) ? 100 : 3000))));
        }
        command.addAll(List.of(options));
        command.addAll(Figures.OPTION);
        return command;
    }

    private List<String> compare(Outcome outcome, Path folder) throws IOException {
        assertThat(outcome.exitCode())
                .as("exit code after%n%s", outcome.err())
                .isEqualTo(model.failure().isPresent() ? 1 : 0);
        if (model.failure().isPresent()) {
            assertReported(model.failure().get(), outcome.err());
            model.files()
                    .keySet()
                    .forEach(file -> assertThat(folder.resolve(file)).doesNotExist());
            return List.of();
        }
        for (var file : model.files().entrySet()) {
            var lines = assertThat(Csv.read(folder.resolve(file.getKey()))).as(file.getKey());
            if (job.source().table().order() == Table.Order.OWN) {
                lines.containsExactlyElementsOf(file.getValue());
            } else {
                lines.startsWith(file.getValue().get(0)).containsExactlyInAnyOrderElementsOf(file.getValue());
            }
        }
        return compareFigures(Figures.read(folder));
    }

    private List<String> compareFigures(Map<String, String> figures) {
        Map<String, String> expected = new LinkedHashMap<>(model.figures());
        List<String> strategies = new ArrayList<>();
        for (Lookup lookup : job.lookups()) {
            String path = "lookups." + lookup.name + ".";
            String strategy = figures.get(path + "strategy");
            strategies.add(strategy);
            if (strategy.equals("pushdown")) {
                // The database joins without counting hits.
                expected.keySet().removeIf(name -> name.startsWith(path));
            }
        }
        assertThat(figures).containsAllEntriesOf(expected);
        return strategies;
    }

    private static void assertReported(Failure failure, String err) {
        String row = "\\brow " + failure.row() + "\\b";
        if (failure.lookup() == null) {
            assertThat(err).containsPattern("(?s)error:.*(" + row + "|\\bline " + failure.line() + "\\b)");
        } else {
            assertThat(err).containsPattern("(?s)error:.*" + row).containsPattern("(?s)error:.*" + failure.lookup());
        }
    }
}
