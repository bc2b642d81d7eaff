package io.keyhit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.launcher.JavaModuleOptions;

/** Submits the finished jar to two executor processes on loopback. Spark has only its own jars, so the jar must bring all else. */
final class Submission {
    static final Path HOME =
            Path.of(System.getenv().getOrDefault("SPARK_HOME", "target/home")).toAbsolutePath();

    private Submission() {}

    /** Starts the folder's job.yaml. The driver's messages go to log.txt there, and its figures to stats.json. */
    static Process start(Path folder) throws IOException, InterruptedException {
        if (System.getenv("SPARK_HOME") == null) {
            assertThat(new ProcessBuilder("../scripts/spark-home", HOME.toString())
                            .start()
                            .waitFor())
                    .isZero();
        }
        Path jars = HOME.resolve("jars");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        // The flags that spark-submit gives the driver.
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"));
        command.addAll(List.of(
                "-cp",
                jars + File.separator + "*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,1024]"));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.log.level=ERROR",
                "spark.sql.shuffle.partitions=24",
                "spark.sql.files.maxPartitionBytes=4m",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")) {
            command.addAll(List.of("--conf", setting));
        }
        command.addAll(List.of(
                Path.of("target/keyhit-spark.jar").toAbsolutePath().toString(), "job.yaml", "--stats", "stats.json"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log.txt").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        HOME.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        return builder.start();
    }
}
