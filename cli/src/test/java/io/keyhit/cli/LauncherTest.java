package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launchers, with a script in the place of Java that tells a version and reports each start of a JVM. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String OF_PACKAGE = "../distribution/src/bin/keyhit";
    private static final String OF_CHECKOUT = "../keyhit";

    @TempDir
    Path javaHome;

    @ParameterizedTest
    @CsvSource({"1.8.0_402-b06, 8", "11.0.22+7, 11", "17.0.21+9-1-deb12u1-Debian, 17", "24+36, 24"})
    void anOlderJavaIsNamedAndNeverStarted(String version, int release) throws Exception {
        Path java = installJava("openjdk full version \"" + version + "\"");
        String message = "error: Keyhit needs Java 25 or later, and " + java + " is Java " + release
                + ". Install a newer one, and set JAVA_HOME to its folder.\n";

        assertThat(launch(OF_PACKAGE)).isEqualTo(new Outcome(3, "", message));
        assertThat(launch(OF_CHECKOUT)).isEqualTo(new Outcome(3, "", message));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "openjdk full version \"25.0.4+7-LTS\"",
                "java full version \"26-ea+3\"",
                "NOTE: Picked up JDK_JAVA_OPTIONS: -Dv=17\nopenjdk full version \"25+36\"",
                "an answer that names no version"
            })
    void anyOtherJavaIsStartedOnce(String answer) throws Exception {
        installJava(answer);

        assertThat(launch(OF_PACKAGE)).isEqualTo(new Outcome(0, "started\n", ""));
    }

    @Test
    void theRealJavaAnswersAsTheScriptDoes() throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");

        assertThat(outcome(new ProcessBuilder(java.toString(), "-fullversion")).err())
                .contains("full version \"" + Runtime.version().feature());
    }

    private Path installJava(String answer) throws IOException {
        Path java = Files.createDirectory(javaHome.resolve("bin")).resolve("java");
        Files.writeString(java, """
            #!/bin/sh
            if [ "$1" = -fullversion ]; then echo '%s' >&2; else echo started; fi
            """.formatted(answer));
        return Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    }

    private Outcome launch(String launcher) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", launcher, "--version");
        builder.environment().put("JAVA_HOME", javaHome.toString());
        builder.environment().put("KEYHIT_CLASS_ARCHIVE", "off");
        return outcome(builder);
    }

    private static Outcome outcome(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }
}
