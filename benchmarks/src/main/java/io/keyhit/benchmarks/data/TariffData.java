package io.keyhit.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** References that orders and visits match by other than an equal key. */
public final class TariffData {
    private static final int MOST_HUNDREDTHS = 100_000;
    private static final int SECONDS = Days.COUNT * 86_400;

    private TariffData() {}

    /** About 10,000 bands of amounts, with gaps. */
    public static void bands(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        Orders.write(folder, sourceRows, CsvOutput.Style.PLAIN, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("bands.csv"), "from_amount,to_amount,fee")) {
            for (int from = 0, width; from < MOST_HUNDREDTHS; from += width + random.nextInt(2)) {
                width = random.nextInt(1, 19);
                out.hundredths(from)
                        .hundredths(from + width)
                        .hundredths(random.nextInt(2000))
                        .endRow();
            }
        }
    }

    /** A shift for every hundred visits, each of which ends a little before the next starts. */
    public static void shifts(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        RangeData.writeVisits(folder, sourceRows, 1L << 32, random);
        int length = SECONDS / (sourceRows / 100);
        try (CsvOutput out = new CsvOutput(folder.resolve("shifts.csv"), "starts,ends,operator")) {
            for (int shift : Keys.shuffled(sourceRows / 100, random)) {
                out.timestamp(shift * length)
                        .timestamp((shift + 1) * length - 1 - random.nextInt(length / 10))
                        .text(Words.NAMES.pick(random))
                        .endRow();
            }
        }
    }

    /** About 30,000 tariffs: groups of products, each with periods of its own. */
    public static void tariffs(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        Orders.write(folder, sourceRows, CsvOutput.Style.PLAIN, random);
        try (CsvOutput out =
                new CsvOutput(folder.resolve("tariffs.csv"), "first_product,last_product,starts,ends,fee")) {
            for (int first = 0, products; first < Orders.PRODUCTS; first += products) {
                products = random.nextInt(10, 50);
                for (int day = 0, days; day < Days.COUNT; day += days) {
                    days = Math.min(Days.COUNT - day, random.nextInt(20, 60));
                    out.number(first)
                            .number(first + products - 1)
                            .text(Days.iso(day))
                            .text(Days.iso(day + days - 1))
                            .hundredths(random.nextInt(2000))
                            .endRow();
                }
            }
        }
    }

    /** One or two stores that stock each product. */
    public static void stock(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        Orders.write(folder, sourceRows, CsvOutput.Style.PLAIN, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("stock.csv"), "product_id,stocked_at,units")) {
            for (int row = 0; row < Orders.PRODUCTS * 3 / 2; row++) {
                out.number(row % Orders.PRODUCTS)
                        .number(random.nextInt(Orders.STORES))
                        .number(random.nextInt(1000))
                        .endRow();
            }
        }
    }
}
