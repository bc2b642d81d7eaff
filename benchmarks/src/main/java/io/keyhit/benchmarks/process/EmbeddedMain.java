package io.keyhit.benchmarks.process;

import io.keyhit.Lookup;
import io.keyhit.OpenLookup;
import io.keyhit.Row;
import io.keyhit.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One side of the embedded workload, {@code keyhit} or {@code HashMap}, with as many probes as keys. It prints a checksum of
 * the answers, the seconds to load and to probe, and the bytes of heap that the loaded table holds.
 */
public final class EmbeddedMain {
    private static final int BATCH = 1000;

    /** Looks up a batch of keys, and sums the hashes of the values. */
    private interface Side {
        long probe(List<String> keys);
    }

    private EmbeddedMain() {}

    public static void main(String[] arguments) {
        int count = Integer.parseInt(arguments[1]);
        Iterable<List<String>> rows = () -> IntStream.range(0, count)
                .mapToObj(n -> List.of(key(n), "Customer " + n * 7L))
                .iterator();
        long before = heapInUse();
        long start = System.nanoTime();
        Side side = arguments[0].equals("keyhit") ? keyhit(rows) : hashMap(rows);
        long loadNanos = System.nanoTime() - start;
        long bytes = heapInUse() - before;
        SplittableRandom random = new SplittableRandom(1);
        long checksum = 0;
        long probeNanos = 0;
        for (int done = 0; done < count; done += BATCH) {
            // New strings, as a program would have read them. One in twenty misses.
            List<String> keys = random.ints(BATCH, 0, count + count / 19)
                    .mapToObj(EmbeddedMain::key)
                    .toList();
            start = System.nanoTime();
            checksum += side.probe(keys);
            probeNanos += System.nanoTime() - start;
        }
        System.out.println(checksum + " " + loadNanos / 1e9 + " " + probeNanos / 1e9 + " " + bytes);
    }

    private static String key(int n) {
        return "CUS-" + Long.toString((n * 0x9E3779B97F4A7C15L) >>> 16, Character.MAX_RADIX);
    }

    private static Side keyhit(Iterable<List<String>> rows) {
        OpenLookup lookup =
                Lookup.in(Table.rows(List.of("id", "name"), rows)).match("id").open();
        return keys -> {
            long sum = 0;
            for (Row row : lookup.probe(keys)) {
                sum += checksum(row.text(0));
            }
            return sum;
        };
    }

    private static Side hashMap(Iterable<List<String>> rows) {
        Map<String, String> map = new HashMap<>();
        rows.forEach(row -> map.put(row.get(0), row.get(1)));
        return keys -> {
            long sum = 0;
            for (String key : keys) {
                sum += checksum(map.get(key));
            }
            return sum;
        };
    }

    private static int checksum(@Nullable String value) {
        return value == null ? 0 : value.length() * value.charAt(value.length() - 1);
    }

    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
