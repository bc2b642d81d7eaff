package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The bytes of keys must order exactly as the values do. */
class KeyEncoderTest {
    private static final int ROWS = 300;

    @Test
    void keysOrderAsTheirValuesDo() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Vector[] columns = new Vector[1 + random.nextInt(3)];
            List<KeyPart> parts = new ArrayList<>();
            for (int i = 0; i < columns.length; i++) {
                columns[i] = RandomVectors.of(
                        List.of(Type.TEXT, Type.NUMBER, Type.TIMESTAMP).get((seed + i) % 3),
                        ROWS,
                        8 + random.nextInt(100),
                        random);
                parts.add(new KeyPart(random.nextBoolean(), random.nextBoolean()));
            }
            Keys keys = KeyEncoder.encode(columns, parts, Selection.all(ROWS));
            long[] hashes = keys.hashes(random.nextLong());
            for (int one = 0; one < ROWS; one++) {
                for (int other = 0; other < ROWS; other++) {
                    int expected = compare(columns, parts, one, other);
                    if (Integer.signum(Arrays.compareUnsigned(keys.copy(one), keys.copy(other))) != expected
                            || (hashes[one] == hashes[other]) != (expected == 0)) {
                        throw new AssertionError("seed " + seed + ": " + columns[0].describe(one) + " against "
                                + columns[0].describe(other));
                    }
                }
            }
        }
    }

    private static int compare(Vector[] columns, List<KeyPart> parts, int one, int other) {
        for (int i = 0; i < columns.length; i++) {
            Vector column = columns[i];
            int order = column.isNull(one) || column.isNull(other)
                    ? Integer.signum(Boolean.compare(column.isNull(one), column.isNull(other)))
                            * (parts.get(i).nullsFirst() ? -1 : 1)
                    : RandomVectors.compare(column, one, column, other)
                            * (parts.get(i).descending() ? -1 : 1);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
