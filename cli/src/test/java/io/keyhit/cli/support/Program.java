package io.keyhit.cli.support;

import io.keyhit.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the program in a process of its own, with the cache folder that a {@link Terminal} there has. */
public final class Program {
    private Program() {}

    /** The shell runs {@code setUp} first. */
    public static Process start(Path folder, String setUp, List<String> javaOptions, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", setUp + "exec \"$@\"", "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaOptions);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Xmx32m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.contains("JAVA_") && name.endsWith("OPTIONS"));
        builder.environment().put("KEYHIT_CACHE_DIR", folder.resolve("caches").toString());
        return builder.start();
    }
}
