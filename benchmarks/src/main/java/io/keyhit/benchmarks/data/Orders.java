package io.keyhit.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** The source that most workloads share: 9 columns, about 90 bytes a row. */
final class Orders {
    static final int PRODUCTS = 20_000;
    static final int STORES = 500;

    private static final String HEADER =
            "order_id,customer_id,product_id,store_id,order_date,quantity,amount,status,note";
    private static final int FIRST_ID = 10_000_001;
    private static final int FIRST_CUSTOMER_ID = 1_000_000;
    private static final Words STATUSES = Words.of(
            "open", "open", "packed", "shipped", "shipped", "shipped", "shipped", "shipped", "returned", "cancelled");
    private static final Words ESCAPED_NOTES = Words.of(
            "ring twice,\nthen wait at the door",
            "the \"\"blue\"\" house, by the bridge",
            "side entrance\nsecond floor");

    private Orders() {}

    static int customerId(int key) {
        return FIRST_CUSTOMER_ID + key;
    }

    static void write(Path folder, int rows, CsvOutput.Style style, SplittableRandom random) throws IOException {
        write(folder, rows, style, Keys::probe, random);
    }

    static void write(Path folder, int rows, CsvOutput.Style style, Keys.Choice customers, SplittableRandom random)
            throws IOException {
        try (CsvOutput out = new CsvOutput(folder.resolve("orders.csv"), HEADER, style)) {
            for (int row = 0; row < rows; row++) {
                boolean escapedNote = style == CsvOutput.Style.QUOTED && random.nextInt(20) == 0;
                out.number(FIRST_ID + row)
                        .number(customerId(customers.next(Keys.countFor(rows), random)))
                        .number(random.nextInt(PRODUCTS))
                        .number(random.nextInt(STORES))
                        .text(Days.pick(random))
                        .number(random.nextInt(1, 20))
                        .hundredths(random.nextInt(100, 100_000))
                        .text(STATUSES.pick(random))
                        .text((escapedNote ? ESCAPED_NOTES : Words.NOTES).pick(random))
                        .endRow();
            }
        }
    }
}
