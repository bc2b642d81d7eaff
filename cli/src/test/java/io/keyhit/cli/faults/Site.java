package io.keyhit.cli.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.CacheFolder;
import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scenario's folder and databases, which can be put back as they were. It knows what an undisturbed run makes of them. */
final class Site implements AutoCloseable {
    private static final int LONG_ROWS = 4000;
    private static final Pattern LASTING = Pattern.compile("[^.].*\\.(csv|yaml|cache)");

    private final Scenario scenario;
    private final Path folder;
    private final Map<String, Tables> databases = new TreeMap<>();
    private final Map<Path, byte[]> saved = new HashMap<>();
    private final State before;
    private final State after;

    Site(Scenario scenario, DatabaseKind kind, Path parent) throws IOException, SQLException {
        this.scenario = scenario;
        this.folder = Files.createTempDirectory(parent, "site").toRealPath();
        for (String name : scenario.connections()) {
            databases.put(name, new Tables(new Database(kind, parent)));
        }
        writeFiles();
        for (Path file : files()) {
            saved.put(file, Files.readAllBytes(file));
        }
        this.before = state();
        succeed(scenario.command());
        this.after = state();
        assertThat(after.strays()).isEmpty();
        assertThat(after).isNotEqualTo(before);
        restore();
    }

    private void writeFiles() throws IOException {
        Files.createDirectory(folder.resolve("tmp"));
        for (Map.Entry<String, String> file : Scenario.FILES_AT_FIRST.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.setPosixFilePermissions(folder.resolve("out.csv"), PosixFilePermissions.fromString("rw-r-----"));
        if (scenario == Scenario.SPILLS) {
            Files.writeString(folder.resolve("long.csv"), rows(LONG_ROWS));
        }
        Files.writeString(folder.resolve("job.yaml"), connections() + scenario.job());
        if (scenario.job().contains("persist")) {
            succeed("cache build job.yaml");
        }
        Files.writeString(folder.resolve("ref.csv"), Scenario.LATER_REFERENCE);
    }

    /** A source of that many rows. */
    static String rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(id ->
                        id + "," + (char) ('A' + id % 4) + ",some text to fill the row and a little more to spare\n")
                .collect(joining("", "id,code,note\n", ""));
    }

    /** The line of a job that declares them. */
    String connections() {
        return databases.isEmpty()
                ? ""
                : databases.entrySet().stream()
                        .map(database -> database.getKey() + ": {url: '"
                                + database.getValue().url() + "'}")
                        .collect(joining(", ", "connections: {", "}\n"));
    }

    void succeed(String command) {
        Outcome outcome = new Terminal(folder).run(Terminal.words(command));
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    }

    /** Runs the job in this process, with its files behind the operations. */
    Outcome run(Operations operations, String reason) {
        return new Terminal(new FaultyFiles(operations, reason).wrap(folder)).run(Terminal.words(scenario.command()));
    }

    Scenario scenario() {
        return scenario;
    }

    Path folder() {
        return folder;
    }

    Map<String, Tables> databases() {
        return databases;
    }

    State before() {
        return before;
    }

    State after() {
        return after;
    }

    State state() throws IOException, SQLException {
        Map<String, String> files = new TreeMap<>();
        Set<String> strays = new TreeSet<>();
        for (Path file : files()) {
            String name = folder.relativize(file).toString();
            if (isStray(file)) {
                strays.add(name);
            } else if (!name.endsWith(".cache")) {
                files.put(name, describe(file));
            }
        }
        Map<String, Map<String, String>> tables = new TreeMap<>();
        for (Map.Entry<String, Tables> database : databases.entrySet()) {
            Map<String, String> own = database.getValue().read();
            own.keySet().stream().filter(name -> name.startsWith("keyhit_")).forEach(strays::add);
            own.keySet().removeAll(strays);
            tables.put(database.getKey(), own);
        }
        return new State(files, tables, caches(), strays);
    }

    static String describe(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file)) + " "
                + Files.readString(file, ISO_8859_1);
    }

    private Map<String, Long> caches() {
        Map<String, Long> rows = new TreeMap<>();
        CacheFolder caches = new CacheFolder(folder.resolve("caches"));
        for (String name : caches.names()) {
            try (CacheFile cache = caches.open(name)) {
                cache.indexes().verify();
                rows.put(name, cache.indexes().rows(0));
            }
        }
        return rows;
    }

    private static boolean isStray(Path file) {
        return !LASTING.matcher(file.getFileName().toString()).matches();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    /** Puts the targets and references back, and removes what a user has been told to see to. Caches and other strays stay. */
    void restoreTargets() throws IOException, SQLException {
        for (Path file : files()) {
            if (file.toString().matches(".*\\.(csv|kept)")) {
                restore(file);
            }
        }
        for (Map.Entry<String, Tables> database : databases.entrySet()) {
            if (!database.getValue().read().equals(before.tables().get(database.getKey()))) {
                database.getValue().restore();
            }
        }
    }

    void restore() throws IOException, SQLException {
        restoreTargets();
        Set<Path> all = new TreeSet<>(files());
        all.addAll(saved.keySet());
        for (Path file : all) {
            restore(file);
        }
    }

    private void restore(Path file) throws IOException {
        byte[] content = saved.get(file);
        if (content == null) {
            Files.delete(file);
        } else if (!Files.exists(file) || !Arrays.equals(content, Files.readAllBytes(file))) {
            Files.write(file, content);
        }
    }

    @Override
    public void close() throws SQLException {
        for (Tables database : databases.values()) {
            database.close();
        }
    }
}
