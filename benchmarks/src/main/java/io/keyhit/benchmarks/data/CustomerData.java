package io.keyhit.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Orders, and one row for each customer in shuffled order. */
public final class CustomerData {
    private static final String HEADER = "customer_id,name,email,city,country,segment,joined,credit_limit";
    private static final byte[] SPACE = {' '};
    private static final byte[] MAIL_DOMAIN = "@example.com".getBytes(UTF_8);

    private CustomerData() {}

    public static void plain(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        write(folder, sourceRows, CsvOutput.Style.PLAIN, Keys::probe, random);
    }

    public static void quoted(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        write(folder, sourceRows, CsvOutput.Style.QUOTED, Keys::probe, random);
    }

    /** A key's share of the orders falls with its rank, as the frequency of words does. */
    public static void skewed(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        write(
                folder,
                sourceRows,
                CsvOutput.Style.PLAIN,
                (count, dice) -> (int) Math.pow(count, dice.nextDouble()),
                random);
    }

    /** One in so many orders has a customer. */
    public static DataSet hitting(int oneIn) {
        return (folder, rows, random) ->
                write(folder, rows, CsvOutput.Style.PLAIN, (count, dice) -> dice.nextInt(oneIn * count), random);
    }

    private static void write(
            Path folder, int sourceRows, CsvOutput.Style style, Keys.Choice customers, SplittableRandom random)
            throws IOException {
        Orders.write(folder, sourceRows, style, customers, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("customers.csv"), HEADER, style)) {
            for (int key : Keys.shuffled(Keys.countFor(sourceRows), random)) {
                byte[] surname = Words.NAMES.pick(random);
                out.number(Orders.customerId(key))
                        .text(Words.NAMES.pick(random), SPACE, surname)
                        .text(surname, MAIL_DOMAIN)
                        .text(Words.CITIES.pick(random))
                        .text(Words.COUNTRIES.pick(random))
                        .text(Words.SEGMENTS.pick(random))
                        .text(Days.pick(random))
                        .hundredths(random.nextInt(1_000_000))
                        .endRow();
            }
        }
    }
}
