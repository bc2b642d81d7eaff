package io.keyhit.benchmarks.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CommandsTest {
    @Test
    void aFailureShowsWhatWasPrinted() {
        assertThatThrownBy(() -> Commands.run("peer", new ProcessBuilder("sh", "-c", "echo no table >&2; exit 2")))
                .hasMessage("peer ended with exit code 2\nno table");
    }

    @Test
    void aProgramIsStoppedAtTheLimit() throws IOException, InterruptedException {
        assertThat(Commands.runWithin(Duration.ZERO, "peer", new ProcessBuilder("sleep", "600")))
                .isEmpty();
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }
}
