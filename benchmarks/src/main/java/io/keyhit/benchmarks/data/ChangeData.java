package io.keyhit.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Changes to customers, half of whom are known at the start. About half of the changes repeat the values that stand. */
public final class ChangeData {
    private ChangeData() {}

    public static void write(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        int customers = Keys.countFor(sourceRows);
        byte[][] cities = new byte[customers][];
        byte[][] segments = new byte[customers][];
        Arrays.setAll(cities, key -> Words.CITIES.pick(random));
        Arrays.setAll(segments, key -> Words.SEGMENTS.pick(random));
        int[] keys = Keys.shuffled(customers, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("customers.csv"), "customer_key,customer_id,city,segment")) {
            for (int row = 0; row < customers / 2; row++) {
                int key = keys[row];
                out.number(row + 1L)
                        .number(Orders.customerId(key))
                        .text(cities[key])
                        .text(segments[key])
                        .endRow();
            }
        }
        try (CsvOutput out = new CsvOutput(folder.resolve("changes.csv"), "change_id,customer_id,day,city,segment")) {
            for (int row = 0; row < sourceRows; row++) {
                int key = random.nextInt(customers);
                if (random.nextBoolean()) {
                    if (random.nextBoolean()) {
                        cities[key] = Words.CITIES.pick(random);
                    } else {
                        segments[key] = Words.SEGMENTS.pick(random);
                    }
                }
                out.number(row + 1L)
                        .number(Orders.customerId(key))
                        .text(Days.iso((int) ((long) row * Days.COUNT / sourceRows)))
                        .text(cities[key])
                        .text(segments[key])
                        .endRow();
            }
        }
    }
}
