package io.keyhit.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Payments of 16 bytes and shuffled accounts of 32: narrow, so that very many of them fit on a RAM disk. */
public final class AccountData {
    private static final int FIRST_ID = 10_000_000;

    private AccountData() {}

    public static DataSet accountsPerPayment(double ratio) {
        return (folder, payments, random) -> {
            int accounts = (int) (payments * ratio);
            writePayments(folder, payments, accounts, random);
            writeAccounts(folder, accounts, random);
        };
    }

    public static void writePayments(Path folder, int payments, int accounts, SplittableRandom random)
            throws IOException {
        try (CsvOutput out = new CsvOutput(folder.resolve("payments.csv"), "account_id,amount")) {
            for (int row = 0; row < payments; row++) {
                out.number(FIRST_ID + Keys.probe(accounts, random))
                        .hundredths(random.nextInt(100, 100_000))
                        .endRow();
            }
        }
    }

    public static void writeAccounts(Path folder, int accounts, SplittableRandom random) throws IOException {
        try (CsvOutput out = new CsvOutput(folder.resolve("accounts.csv"), "account_id,owner,city,country")) {
            for (int key : Keys.shuffled(accounts, random)) {
                out.number(FIRST_ID + key)
                        .text(Words.NAMES.pick(random))
                        .text(Words.CITIES.pick(random))
                        .text(Words.COUNTRIES.pick(random))
                        .endRow();
            }
        }
    }
}
