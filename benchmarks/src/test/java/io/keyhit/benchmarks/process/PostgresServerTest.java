package io.keyhit.benchmarks.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PostgresServerTest {
    @Test
    void psqlGetsTheSettingsOfTheUrl() {
        assertThat(new PostgresServer("jdbc:postgresql://localhost:6000/shop?user=etl&password=a%26b").environment())
                .isEqualTo(Map.of(
                        "PGHOST", "localhost",
                        "PGPORT", "6000",
                        "PGDATABASE", "shop",
                        "PGUSER", "etl",
                        "PGPASSWORD", "a&b"));
    }

    @Test
    void anotherUrlIsRefusedWithoutShowingIt() {
        assertThatThrownBy(() -> new PostgresServer("postgres://etl:secret@localhost/shop"))
                .hasMessageContaining("KEYHIT_POSTGRESQL")
                .hasMessageNotContaining("secret");
    }
}
