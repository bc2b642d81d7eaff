package io.keyhit.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import org.apache.commons.io.FileUtils;

/** Loads the classes that common runs need. The build has Java list them, and the launchers archive those. */
final class CommonRuns {
    private static final String JOB = "common-runs.yaml";
    private static final String LOOKUP = "lookup orders/orders.csv orders/customers.csv --on customer_id ";
    private static final List<String> COMMANDS = List.of(
            "run orders/job.yaml --stats stats.json",
            "run " + JOB,
            "lookup rows.parquet rows.jsonl.gz --on number",
            "lookup rows.xlsx rows.csv.zst --on number",
            "run warehouse/create.yaml",
            "run warehouse/customers.yaml",
            "run database/setup.yaml",
            "run database/job.yaml --strategy sparse",
            LOOKUP + "--strategy blocked",
            LOOKUP + "--persist customers",
            LOOKUP + "--persist customers");

    private CommonRuns() {}

    /** Takes the folder of the examples, and leaves it as it is. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path copy = Files.createTempDirectory("keyhit-common-runs");
        try {
            FileUtils.copyDirectory(
                    new File(arguments[0]),
                    copy.toFile(),
                    file -> !file.getName().contains(".db"));
            FileUtils.copyURLToFile(
                    requireNonNull(CommonRuns.class.getResource(JOB)),
                    copy.resolve(JOB).toFile());
            Console console = new Console(
                    copy,
                    Map.of("KEYHIT_CACHE_DIR", copy.resolve("caches").toString()),
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    System.err,
                    false);
            for (String command : COMMANDS) {
                if (Main.execute(console, command.split(" ", -1)) != 0) {
                    throw new IllegalStateException("keyhit " + command + " failed");
                }
            }
        } finally {
            FileUtils.deleteDirectory(copy.toFile());
        }
        loadPostgresDriver();
        Main.main(new String[] {"--version"});
    }

    /** No example has a server to talk to, so the commonest one's driver is loaded whole. */
    private static void loadPostgresDriver() throws IOException, ClassNotFoundException {
        JarURLConnection driver = (JarURLConnection)
                ClassLoader.getSystemResource("org/postgresql/Driver.class").openConnection();
        for (JarEntry entry : Collections.list(driver.getJarFile().entries())) {
            // Those of OSGi and Windows authentication need libraries that are not bundled.
            if (entry.getName().matches("org/postgresql/(?!osgi/|sspi/).*\\.class")) {
                String name = entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
                Class.forName(name, false, ClassLoader.getSystemClassLoader());
            }
        }
    }
}
