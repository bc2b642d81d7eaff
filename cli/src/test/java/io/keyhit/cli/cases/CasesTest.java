package io.keyhit.cli.cases;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each case in {@code cases/*.cases} in a folder of its own, once under each of {@link #SETTINGS}. Afterwards the
 * folder may hold only files that the case mentions, and finished caches in {@code caches/}, which is its cache folder.
 * {@code -Dkeyhit.cases=REGEX} selects by {@code topic/name}.
 *
 * <p>{@code === name} starts a case: directives, then files, each under {@code -- path --}. Files above the first case
 * belong to every case. A heading may add a charset, {@code escaped} or both, as in
 * {@code -- in.csv (escaped, UTF-16LE) --}. An escaped body loses its line breaks, and takes Java's escapes and
 * {@code \xNN} for one raw byte.
 *
 * <p>A case that has {@code sql} or {@code ${DB}} gets an empty database, whose URL is in that variable. It runs on
 * each {@link DatabaseKind} in use, and there under each strategy.
 *
 * <pre>
 * keyhit ARGS             run it; it must exit 0. A word may stand in single or double quotes
 * exit N keyhit ARGS      it must exit N, or one of 1|2
 * stdin FILE              standard input of the runs that follow
 * close-stdout            their standard output is a pipe that nobody reads
 * env NAME=VALUE          an environment variable of theirs
 * save FILE               write the last run's standard output to a file
 * copy A B                copy a file
 * append FILE TEXT        add escaped text to a file, which need not exist
 * repeat N FILE TEXT      do so N times, with {n} counting from 1
 * edit FILE A =&gt; B        replace each A in a file, which must have one
 * delete FILE             remove a file
 *
 * prints FILE             standard output equals the file
 * prints-lines A | B      standard output is these lines
 * shows REGEX             standard output has it, ignoring case
 * says REGEX              standard error has it
 * never REGEX             neither has it
 * same A B                two files are equal
 * file-lines FILE A | B   the file is these lines
 * holds FILE REGEX        the file has it
 * absent FILE             the file does not exist
 * stat PATH = VALUE       a figure from --stats; also &lt;=
 *
 * sql FILE.sql            run these statements on the database; also sql STATEMENTS
 * table FILE QUERY        the query's rows equal the file, with NULL written as NULL
 * only KIND...            run the case only on these: sqlite, h2, postgresql, mariadb
 * on KIND|KIND DIRECTIVE  obey the directive only on these
 * once                    run the case with no options added
 * </pre>
 */
class CasesTest {
    private static final List<List<String>> SETTINGS =
            List.of(List.of(), List.of("--threads", "1"), List.of("--threads", "3", "--chunk-size", "16"));

    private static final Map<String, Directive> DIRECTIVES = Stream.of(
                    Actions.DIRECTIVES, FileEdits.DIRECTIVES, Checks.DIRECTIVES, DatabaseDirectives.DIRECTIVES)
            .flatMap(group -> group.entrySet().stream())
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Pattern SELECTION = Pattern.compile(System.getProperty("keyhit.cases", ""));
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    private interface Performance {
        void run(String title, Case example, Scratch scratch);
    }

    @TempDir
    Path root;

    @TestFactory
    List<DynamicNode> cases() throws IOException, URISyntaxException {
        List<DynamicNode> nodes = new ArrayList<>();
        for (Path file : caseFiles()) {
            String topic = file.getFileName().toString().replace(".cases", "");
            for (Case example : CaseFile.read(file)) {
                String name = topic + "/" + example.name();
                if (SELECTION.matcher(name).find()) {
                    nodes.add(dynamicContainer(name, tests(name, example)));
                }
            }
        }
        assertThat(nodes).as("selected cases").isNotEmpty();
        return nodes;
    }

    private static List<Path> caseFiles() throws IOException, URISyntaxException {
        try (Stream<Path> files =
                Files.list(Path.of(CasesTest.class.getResource("/cases").toURI()))) {
            return files.filter(file -> file.toString().endsWith(".cases"))
                    .sorted()
                    .toList();
        }
    }

    private Stream<DynamicNode> tests(String name, Case example) {
        if (!example.needsDatabase()) {
            return SETTINGS.stream()
                    .limit(example.uses("once") ? 1 : SETTINGS.size())
                    .map(options -> test(name, example, options, CasesTest::perform));
        }
        List<DatabaseKind> kinds =
                DatabaseKind.inUse().stream().filter(example::runsOn).toList();
        if (kinds.isEmpty()) {
            return Stream.of(dynamicTest(name, () -> abort(name + " needs a database that is not in use")));
        }
        List<List<String>> settings = example.uses("once") ? List.of(List.of()) : strategySettings();
        return kinds.stream()
                .flatMap(kind ->
                        settings.stream().map(options -> test(name + " on " + kind, example, options, on(kind))));
    }

    /** No option, then each strategy. They take turns at {@link #SETTINGS}, since every pairing would be slow. */
    private static List<List<String>> strategySettings() {
        List<List<String>> settings = new ArrayList<>(List.of(List.of()));
        for (String strategy : DatabaseKind.STRATEGIES) {
            List<String> options = new ArrayList<>(List.of("--strategy", strategy));
            options.addAll(SETTINGS.get(settings.size() % SETTINGS.size()));
            settings.add(options);
        }
        return settings;
    }

    private DynamicNode test(String name, Case example, List<String> options, Performance performance) {
        String title = (name + " " + String.join(" ", options)).strip();
        Executable run = () ->
                performance.run(title, example, new Scratch(example, Files.createTempDirectory(root, "case"), options));
        return dynamicTest(title, () -> assertTimeoutPreemptively(TIME_LIMIT, run, title));
    }

    private Performance on(DatabaseKind kind) {
        return (title, example, scratch) -> {
            try (var database = new Database(kind, root)) {
                scratch.attach(database);
                perform(title, example, scratch);
            } catch (SQLException problem) {
                throw new AssertionError(title + "\n" + problem, problem);
            }
        };
    }

    private static void perform(String title, Case example, Scratch scratch) {
        for (String line : example.directives()) {
            perform(title + ": " + line, CasesTest::obey, scratch, line);
        }
        perform(title, (finished, none) -> finished.assertNothingLeftBehind(), scratch, "");
    }

    private static void obey(Scratch scratch, String line) throws Exception {
        String[] wordAndOperands = line.split(" ", 2);
        String operands = wordAndOperands.length > 1 ? wordAndOperands[1] : "";
        if (wordAndOperands[0].equals("on")) {
            String[] kindsAndLine = operands.split(" ", 2);
            List<DatabaseKind> kinds = Stream.of(kindsAndLine[0].split("\\|"))
                    .map(DatabaseKind::named)
                    .toList();
            if (kinds.contains(scratch.database().kind())) {
                obey(scratch, kindsAndLine[1]);
            }
        } else {
            DIRECTIVES.getOrDefault(wordAndOperands[0], CasesTest::unknown).perform(scratch, operands);
        }
    }

    private static void unknown(Scratch scratch, String operands) {
        throw new IllegalArgumentException("unknown directive");
    }

    /** Puts the place into the message, because Maven's report shows dynamic tests by number only. */
    private static void perform(String place, Directive directive, Scratch scratch, String operands) {
        try {
            directive.perform(scratch, operands);
        } catch (Exception | AssertionError problem) {
            throw new AssertionError(place + "\n" + problem, problem);
        }
    }
}
