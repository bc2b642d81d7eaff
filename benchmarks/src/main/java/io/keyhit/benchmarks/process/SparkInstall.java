package io.keyhit.benchmarks.process;

import io.keyhit.benchmarks.workload.Script;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Spark in local mode, with Keyhit's jar or without it. */
public record SparkInstall(Path root) {
    /** What spark-submit would open. */
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar",
            "jdk.internal.ref");

    /** Fetches Spark's jars and builds Keyhit's. */
    public SparkInstall build() throws IOException, InterruptedException {
        Commands.run(
                "spark-home",
                new ProcessBuilder(root.resolve("scripts/spark-home").toString(), home().toString()));
        Commands.run(
                "mvn",
                new ProcessBuilder(
                                "mvn",
                                "-B",
                                "-q",
                                "-Dquick",
                                "-Dmaven.test.skip=true",
                                "-Dbuild.folder=target/quick",
                                "-pl",
                                "spark",
                                "-am",
                                "package")
                        .directory(root.toFile()));
        return this;
    }

    private Path home() {
        return root.resolve("spark/target/home");
    }

    public Contender keyhit() {
        return contender(
                "keyhit", Script.KEYHIT, root.resolve("spark/target/quick/keyhit-spark.jar"), "io.keyhit.spark.Main");
    }

    public Contender peer() {
        return contender(
                "Spark",
                Script.SPARK,
                root.resolve("benchmarks/target/quick/classes"),
                "io.keyhit.benchmarks.process.SparkSqlMain");
    }

    private Contender contender(String name, Script script, Path classes, String main) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        OPENED.forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(List.of("-Dspark.master=local[*]", "-Dspark.ui.enabled=false", "-Dspark.log.level=ERROR"));
        command.addAll(List.of(
                "-cp",
                home().resolve("jars") + File.separator + "*" + File.pathSeparator + classes,
                main,
                script.fileName()));
        return new Contender(name, script, command, Map.of("SPARK_LOCAL_IP", "127.0.0.1"));
    }
}
