package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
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

    @ParameterizedTest
    @ValueSource(strings = {"3.8.7", "3.9.11"})
    void anOlderMavenIsNamedBeforeTheBuild(String version, @TempDir Path checkout) throws Exception {
        installJava("openjdk full version \"25+36\"");
        install("mvn", "echo 'Apache Maven " + version + " (abc)'");
        for (String file : List.of("keyhit", "distribution/src/libexec/launch.sh")) {
            Files.createDirectories(checkout.resolve(file).getParent());
            Files.copy(Path.of("..", file), checkout.resolve(file));
        }

        assertThat(launch(checkout.resolve("keyhit").toString()))
                .isEqualTo(new Outcome(
                        3,
                        "",
                        "error: building Keyhit needs Maven 3.10 or later, and mvn is " + version
                                + ". Install a newer one, and put it first on the PATH.\n"));
    }

    @Test
    void theRealJavaAnswersAsTheScriptDoes() throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");

        assertThat(outcome(new ProcessBuilder(java.toString(), "-fullversion")).err())
                .contains("full version \"" + Runtime.version().feature());
    }

    private Path installJava(String answer) throws IOException {
        return install("java", "if [ \"$1\" = -fullversion ]; then echo '" + answer + "' >&2; else echo started; fi");
    }

    private Path install(String name, String script) throws IOException {
        Path file = Files.createDirectories(javaHome.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Outcome launch(String launcher) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", launcher, "--version");
        builder.environment().put("JAVA_HOME", javaHome.toString());
        builder.environment().put("PATH", javaHome.resolve("bin") + ":" + System.getenv("PATH"));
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
