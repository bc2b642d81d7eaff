package io.keyhit.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Visits from numeric addresses, and networks that each start in their own stretch of addresses, shuffled. */
public final class RangeData {
    private static final int STRETCH = 4000;
    private static final int MAX_GAP = STRETCH / 20;
    private static final int MAX_OVERLAP = 4 * STRETCH;

    private RangeData() {}

    /** The gaps between networks make 5% of the visits miss. */
    public static void disjoint(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        write(folder, sourceRows, false, random);
    }

    /** A quarter of the networks reach into later ones, and the last row covers every address. */
    public static void overlapping(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        write(folder, sourceRows, true, random);
    }

    private static void write(Path folder, int sourceRows, boolean overlaps, SplittableRandom random)
            throws IOException {
        int networks = Keys.countFor(sourceRows);
        long addresses = (long) networks * STRETCH;
        writeVisits(folder, sourceRows, addresses, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("networks.csv"), "first_ip,last_ip,owner,city,country")) {
            for (int network : Keys.shuffled(networks, random)) {
                long first = (long) network * STRETCH + random.nextInt(MAX_GAP);
                long last = (network + 1L) * STRETCH - 1 - random.nextInt(MAX_GAP);
                int overlap = overlaps && random.nextInt(4) == 0 ? random.nextInt(MAX_OVERLAP) : 0;
                writeNetwork(out, first, last + overlap, random);
            }
            if (overlaps) {
                writeNetwork(out, 0, addresses, random);
            }
        }
    }

    private static void writeNetwork(CsvOutput out, long first, long last, SplittableRandom random) throws IOException {
        out.number(first)
                .number(last)
                .text(Words.NAMES.pick(random))
                .text(Words.CITIES.pick(random))
                .text(Words.COUNTRIES.pick(random))
                .endRow();
    }

    static void writeVisits(Path folder, int rows, long addresses, SplittableRandom random) throws IOException {
        try (CsvOutput out = new CsvOutput(folder.resolve("visits.csv"), "visit_id,ip,visited_at,bytes,page,note")) {
            for (int row = 0; row < rows; row++) {
                out.number(row + 1L)
                        .number(random.nextLong(addresses))
                        .timestamp(random.nextInt(Days.COUNT * 86_400))
                        .number(random.nextInt(100_000))
                        .text(Words.NAMES.pick(random))
                        .text(Words.NOTES.pick(random))
                        .endRow();
            }
        }
    }
}
