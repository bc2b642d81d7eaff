package io.keyhit.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.cli.Main;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The program in a process of its own, with the launcher's flags and a heap of a given size. */
final class Child implements AutoCloseable {
    private static final Path FLAGS =
            Path.of("../distribution/src/libexec/jvm.args").toAbsolutePath();

    private final Path errors;
    private final Path temporaryFolder;
    private final Process process;

    /**
     * @param aside where its messages and Java's temporary folder are kept
     * @param wrapper a command that is given Java's as its arguments
     */
    Child(Path folder, Path aside, int heapMebibytes, String command, String... wrapper) throws IOException {
        this.errors = Files.createTempFile(aside, "errors", null);
        this.temporaryFolder = Files.createTempDirectory(aside, "tmp");
        List<String> words = new ArrayList<>(List.of(wrapper));
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(
                List.of("@" + FLAGS, "-Xmn8m", "-Xms16m", "-Xmx" + heapMebibytes + "m", "-XX:TieredStopAtLevel=1"));
        words.addAll(List.of(
                "-Djava.io.tmpdir=" + temporaryFolder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(Terminal.words(command));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_.*OPTIONS"));
        builder.environment().put("KEYHIT_CACHE_DIR", "caches");
        this.process = builder.start();
    }

    /** Sends a signal to a process, which may have ended. */
    static void signal(String name, long process) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process)
                .start()
                .waitFor();
    }

    void signal(String name) throws IOException, InterruptedException {
        switch (name) {
            case "KILL" -> process.toHandle().destroyForcibly();
            case "TERM" -> process.toHandle().destroy();
            default -> {
                if (isAlive()) {
                    signal(name, process.pid());
                }
            }
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns once all but a pipe's worth has been read. */
    void feed(String text) throws IOException {
        OutputStream input = process.getOutputStream();
        input.write(text.getBytes(UTF_8));
        input.flush();
    }

    Path temporaryFolder() {
        return temporaryFolder;
    }

    Outcome await() throws IOException, InterruptedException {
        return new Outcome(process.waitFor(), "", Files.readString(errors));
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
