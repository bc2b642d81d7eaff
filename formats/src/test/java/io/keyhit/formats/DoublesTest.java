package io.keyhit.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.data.NumberVector;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DoublesTest {
    @Test
    void theQuickWayGivesTheShortestDecimal() {
        Random random = new Random(1);
        NumberVector one = new NumberVector(1);
        for (int i = 0; i < 50_000; i++) {
            double value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-5, 25))
                    .doubleValue();
            Doubles.set(one, 0, value, false);
            assertThat(one.decimal(0).toPlainString())
                    .isEqualTo(Doubles.shortest(value).toPlainString());
            Doubles.set(one, 0, (float) value, true);
            assertThat(one.decimal(0).floatValue()).isEqualTo((float) value);
        }
    }
}
