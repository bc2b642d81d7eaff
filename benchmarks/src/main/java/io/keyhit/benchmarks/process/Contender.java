package io.keyhit.benchmarks.process;

import io.keyhit.benchmarks.workload.Script;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command that performs a workload's script when started in its workspace. */
public record Contender(String name, Script script, List<String> command, Map<String, String> environment) {
    public static Contender keyhit(Path launcher) {
        return keyhit(launcher, Script.KEYHIT);
    }

    public static Contender keyhit(Path launcher, Script job) {
        List<String> command = List.of(launcher.toAbsolutePath().toString(), "run", job.fileName(), "-q");
        return new Contender("keyhit", job, command, Map.of());
    }

    public static Contender cacheBuilder(Path launcher) {
        List<String> command =
                List.of(launcher.toAbsolutePath().toString(), "cache", "build", Script.KEYHIT.fileName());
        return new Contender("keyhit cache build", Script.KEYHIT, command, Map.of());
    }

    public static Contender importer(Path launcher) {
        List<String> command = List.of(
                launcher.toAbsolutePath().toString(), "import", Script.MAPPING.fileName(), "-o", ".", "--overwrite");
        return new Contender("keyhit import", Script.MAPPING, command, Map.of());
    }

    public static Contender duckDb(Script script) {
        return java("DuckDB", DuckDbMain.class, script, "postgresql-");
    }

    public static Contender rowByRow() {
        return java("JDBC", RowByRowMain.class, Script.JDBC, "duckdb_jdbc-");
    }

    public static Contender psql() {
        List<String> command = PostgresServer.psqlCommand("--file=" + Script.PSQL.fileName());
        return new Contender(
                "psql", Script.PSQL, command, PostgresServer.given().environment());
    }

    static Contender polars(Path nodeModules) {
        List<String> command = List.of("node", Script.POLARS.fileName());
        return new Contender("Polars", Script.POLARS, command, Map.of("NODE_PATH", nodeModules.toString()));
    }

    public Contender withOption(String option, String value) {
        List<String> longer =
                Stream.concat(command.stream(), Stream.of(option, value)).toList();
        return new Contender(name + " " + option + " " + value, script, longer, environment);
    }

    public Contender betweenPipes() {
        Stream<String> shell =
                Stream.of("bash", "-o", "pipefail", "-c", "cat orders.csv | \"$@\" | cat >out/result.csv", "-");
        return new Contender(
                name, script, Stream.concat(shell, command.stream()).toList(), environment);
    }

    public void runUntimed(Path folder) throws IOException, InterruptedException {
        Commands.run(name, process(List.of(), folder));
    }

    ProcessBuilder process(List<String> wrapper, Path folder) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(wrapper.stream(), command.stream()).toList());
        builder.environment().putAll(environment);
        return builder.directory(folder.toFile());
    }

    /** JDBC starts every driver that it finds, so the one that a peer has no use for would add to its time. */
    private static Contender java(String name, Class<?> main, Script script, String unusedDriver) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !new File(entry).getName().startsWith(unusedDriver))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Contender(
                name,
                script,
                List.of(
                        java,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        classPath,
                        main.getName(),
                        script.fileName()),
                Map.of());
    }
}
