package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void aBugIsPlacedInKeyhitRatherThanInTheLibraryThatNoticedIt() {
        Throwable bug = catchThrowable(() -> List.of().iterator().next());
        assertThat(Failures.message(bug)).contains("has a bug", " in io.keyhit.cli.FailuresTest");
    }
}
