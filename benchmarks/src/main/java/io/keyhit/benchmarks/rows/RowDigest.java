package io.keyhit.benchmarks.rows;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/**
 * Sums of the hashes of the parsed rows of a CSV file, or of a folder of part files, so that order and quoting do not count. There is a sum for each of
 * many buckets, which narrows a difference to few enough rows to hold in memory.
 */
public final class RowDigest {
    private static final int BUCKET_BITS = 12;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final Path file;
    private final long[] sums = new long[1 << BUCKET_BITS];
    private List<String> header = List.of();
    private long rowCount;

    private RowDigest(Path file) {
        this.file = file;
    }

    public static RowDigest of(Path file) throws IOException {
        RowDigest digest = new RowDigest(file);
        digest.header = digest.forEachRow((row, hash) -> {
            digest.sums[bucket(hash)] += hash;
            digest.rowCount++;
        });
        return digest;
    }

    /** Describes how the files differ, with an example. Both must still exist. */
    public Optional<String> differenceFrom(RowDigest other) throws IOException {
        if (!header.equals(other.header)) {
            return Optional.of("the header is " + header + " against " + other.header);
        }
        int bucket = Arrays.mismatch(sums, other.sums);
        if (bucket < 0 && rowCount == other.rowCount) {
            return Optional.empty();
        }
        return Optional.of(rowCount + " rows against " + other.rowCount + example(bucket, other));
    }

    private String example(int bucket, RowDigest other) throws IOException {
        Map<List<String>, Integer> here = countRows(bucket);
        Map<List<String>, Integer> there = other.countRows(bucket);
        for (List<String> row :
                Stream.concat(here.keySet().stream(), there.keySet().stream()).toList()) {
            int timesHere = here.getOrDefault(row, 0);
            int timesThere = there.getOrDefault(row, 0);
            if (timesHere != timesThere) {
                return "; the count of row " + row + " is " + timesHere + " against " + timesThere;
            }
        }
        return "";
    }

    private Map<List<String>, Integer> countRows(int bucket) throws IOException {
        Map<List<String>, Integer> counts = new LinkedHashMap<>();
        forEachRow((row, hash) -> {
            if (bucket(hash) == bucket) {
                counts.merge(row, 1, Integer::sum);
            }
        });
        return counts;
    }

    /** Passes each data row with its hash, and returns the header. */
    private List<String> forEachRow(ObjLongConsumer<List<String>> action) throws IOException {
        List<String> first = List.of();
        try (Stream<Path> files = Files.walk(file)) {
            for (Path part : files.filter(Files::isRegularFile).toList()) {
                if (part.equals(file) || part.getFileName().toString().startsWith("part-")) {
                    first = forEachRow(part, action);
                }
            }
        }
        return first;
    }

    private static List<String> forEachRow(Path file, ObjLongConsumer<List<String>> action) throws IOException {
        List<String> first = List.of();
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(file)) {
            for (CsvRecord record : reader) {
                List<String> row = record.getFields();
                if (record.getStartingLineNumber() == 1) {
                    first = row;
                } else {
                    action.accept(row, hash(row));
                }
            }
        }
        return first;
    }

    private static int bucket(long hash) {
        return (int) (hash >>> (Long.SIZE - BUCKET_BITS));
    }

    private static long hash(List<String> row) {
        long hash = row.size();
        for (String field : row) {
            hash = mix(hash + field.length());
            for (int i = 0; i < field.length(); i++) {
                hash = mix(hash + field.charAt(i));
            }
        }
        return mix(hash);
    }

    /** Not linear, or two rows could trade a value and leave the sum as it was. */
    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return product ^ (product >>> 32);
    }
}
