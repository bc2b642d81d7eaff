package io.keyhit.cli.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.Internals;
import io.keyhit.cli.CommandJob;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.spark.LocalSpark;
import io.keyhit.spark.run.Machine;
import io.keyhit.spark.table.Written;
import io.keyhit.spark.write.WholeJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Repeats each run of the command line's cases on Spark, under both partitionings. It must end alike and give the same
 * rows, unless Spark says why it refuses. {@code -Dkeyhit.folder=PATH} names another folder of cases.
 */
class CasesOnSparkTest {
    private static final Pattern SELECTION = Pattern.compile(System.getProperty("keyhit.cases", ""));
    private static final Pattern RUN = Pattern.compile("(?:exit \\S+ )?keyhit ((?:run|lookup) .*)");
    private static final Pattern FLAG_OF_ONE_MACHINE =
            Pattern.compile("--(memory|threads|strategy|recache|cache-dir|temp-dir|stats|report)\\b");
    private static final Pattern REFUSAL =
            Pattern.compile("[oO]n Spark|partitioning: hash cannot serve|Spark's type \\S+ cannot hold");
    private static final Set<String> EDITS = Set.of("copy", "append", "save", "edit", "delete");
    private static final String STANDARD_OUTPUT = "standard-output";

    private static final AtomicInteger COMPARED = new AtomicInteger();
    private static final AtomicInteger REFUSED = new AtomicInteger();

    @TempDir
    Path root;

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Path.of(System.getProperty("keyhit.folder", "../cli/src/test/resources/cases")))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".cases"))
                    .sorted()
                    .toList()) {
                for (Case example : CaseFile.read(file)) {
                    String name = file.getFileName().toString().replace(".cases", "/") + example.name();
                    boolean needsOneMachine = example.needsDatabase()
                            || example.mentions("persist")
                            || example.mentions("jdbc:")
                            || Stream.of("stdin", "env", "close-stdout", "repeat", "sh")
                                    .anyMatch(example::uses);
                    if (SELECTION.matcher(name).find() && !needsOneMachine) {
                        tests.add(dynamicTest(name, () -> perform(name, example)));
                    }
                }
            }
        }
        return tests;
    }

    @AfterAll
    static void mostRunsWereCompared() {
        System.out.println(COMPARED + " runs gave the same rows on Spark, and " + REFUSED + " were refused there.");
        assertThat(COMPARED.get()).isGreaterThan(REFUSED.get());
    }

    private void perform(String name, Case example) throws Exception {
        Scratch scratch = new Scratch(example, Files.createTempDirectory(root, "case"), List.of());
        for (String line : example.directives()) {
            Matcher run = RUN.matcher(line);
            String[] wordAndOperands = line.split(" ", 2);
            if (run.matches()) {
                List<String> words = Terminal.words(run.group(1));
                Outcome local = scratch.run(words);
                boolean isComparable = local.exitCode() == 0
                        || (local.exitCode() == 1
                                && !FLAG_OF_ONE_MACHINE.matcher(line).find());
                // No key of a job says what --type does: a type for whichever file has the column.
                if (isComparable && !words.contains("--help") && !words.contains("--type")) {
                    CommandJob job = CommandJob.of(words, scratch.folder());
                    for (String partitioning : List.of("entire", "hash")) {
                        compare(name + " (" + partitioning + "): " + line, local, job, partitioning);
                    }
                }
            } else if (line.startsWith("keyhit ")) {
                scratch.run(Terminal.words(wordAndOperands[1]));
            } else if (EDITS.contains(wordAndOperands[0])) {
                Actions.DIRECTIVES
                        .getOrDefault(wordAndOperands[0], FileEdits.DIRECTIVES.get(wordAndOperands[0]))
                        .perform(scratch, wordAndOperands[1]);
            }
        }
    }

    private void compare(String title, Outcome local, CommandJob job, String partitioning) throws IOException {
        Path results = Files.createTempDirectory(root, "results");
        Map<String, Boolean> headers = new HashMap<>();
        Node.Mapping written = redirected(job.written(), results, headers);
        if (Written.get(written, Key.LOOKUPS) instanceof Node.Mapping lookups) {
            written = Written.with(
                    written,
                    Key.LOOKUPS,
                    Written.mapped(lookups, entry -> Written.with(entry.value(), Key.PARTITIONING, partitioning)));
        }
        SparkSession spark = LocalSpark.session();
        try {
            new WholeJob(written, job.directory(), List.of(), Internals.log())
                    .run(spark, Machine.local().settings(job.now(), job.parameters(), job.parameterFile()));
        } catch (KeyhitException e) {
            if (REFUSAL.matcher(e.getMessage()).find()) {
                REFUSED.addAndGet(partitioning.equals("entire") ? 1 : 0);
            } else {
                assertThat(e.owner().exitCode())
                        .as("%s%n%s", title, e.getMessage())
                        .isEqualTo(local.exitCode());
            }
            return;
        } catch (RuntimeException e) {
            throw new AssertionError(title + "\n" + e, e);
        }
        assertThat(local.exitCode())
                .as("%s%nSpark did not stop at: %s", title, local.err())
                .isZero();
        Path printed = Files.writeString(results.resolve("printed"), local.out());
        for (Map.Entry<String, Boolean> output : headers.entrySet()) {
            String file = output.getKey();
            Path expected =
                    file.equals(STANDARD_OUTPUT) ? printed : job.directory().resolve(file);
            if (Files.isRegularFile(expected) && !file.matches("(?i).*\\.(gz|zst|xlsx|parquet)")) {
                assertThat(LocalSpark.lines(results.resolve(Path.of(file).getFileName()), output.getValue()))
                        .as(title)
                        .isEqualTo(LocalSpark.lines(expected));
            }
        }
        COMPARED.addAndGet(partitioning.equals("entire") ? 1 : 0);
    }

    /** The job with its outputs in another folder. Each is noted with whether it has a header. */
    private static Node.Mapping redirected(Node job, Path results, Map<String, Boolean> headers) {
        UnaryOperator<Node> redirect = output -> {
            String file = Written.get(output, Key.FILE) instanceof Node.Scalar named
                            && !named.text().matches("-|/dev/stdout")
                    ? named.text()
                    : STANDARD_OUTPUT;
            boolean isDelimited = Written.get(output, Key.WIDTHS) == null
                    && !file.endsWith(".jsonl")
                    && Written.get(output, Key.FORMAT) == null;
            headers.put(
                    file,
                    Written.get(output, Key.HEADER) instanceof Node.Scalar header
                            ? header.text().equals("true")
                            : isDelimited);
            return Written.with(
                    output,
                    Key.FILE,
                    results.resolve(Path.of(file).getFileName()).toString());
        };
        List<Node> targets = Stream.of(Key.TARGET, Key.TARGETS)
                .flatMap(key -> Written.items(Written.get(job, key)).stream())
                .toList();
        targets = targets.isEmpty() ? List.of(new Node.Mapping(List.of(), job.place())) : targets;
        Node.Mapping changed = Written.with(
                Written.without(job, List.of(Key.TARGET)),
                Key.TARGETS,
                new Node.Sequence(targets.stream().map(redirect).toList(), job.place()));
        Node rejects = Written.get(job, Key.REJECTS);
        return rejects == null ? changed : Written.with(changed, Key.REJECTS, redirect.apply(rejects));
    }
}
