package io.keyhit.profile;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Holds the values of the incoming sample against all of a reference's, column by column. */
final class Pairings {
    /** The keys that the samples of all of a reference's facets hold together. */
    private static final int KEYS = 1 << 17;

    private static final int MOST_KEYS = 1 << 13;

    /** Numbers are told from chance if they take up less than this share of their span. */
    private static final double SPARSE = 0.1;

    private static final int LEAST_LONG_NUMBER = 100;

    private final Sheet reference;

    /** A number for the hash of each incoming value. */
    private final Map<Long, Integer> numbers = new HashMap<>();

    private final List<BitSet> found = new ArrayList<>();
    private final List<KeySample> samples = new ArrayList<>();

    private Pairings(List<Field> incoming, Sheet reference) {
        this.reference = reference;
        incoming.forEach(
                field -> Arrays.stream(field.hashes()).forEach(hash -> numbers.putIfAbsent(hash, numbers.size())));
        for (int i = 0; i < reference.facets().size(); i++) {
            found.add(new BitSet());
            samples.add(
                    new KeySample(Math.min(MOST_KEYS, KEYS / reference.facets().size())));
        }
        reference.scan(this::read);
        samples.forEach(KeySample::close);
    }

    /** The pairs of columns that have a value or a name in common, the best first. A file is always read trimmed. */
    static List<Pairing> of(List<Field> incoming, Sheet reference, String table, boolean isFile) {
        Pairings pairings = new Pairings(incoming, reference);
        List<int[]> values = incoming.stream().map(pairings::distinctNumbers).toList();
        Map<List<String>, Pairing> best = new LinkedHashMap<>();
        for (int index = 0; index < reference.facets().size(); index++) {
            Facet facet = reference.facets().get(index);
            if (!facet.fits() || (isFile && facet.reading() == Reading.EXACT)) {
                continue;
            }
            KeySample sample = pairings.samples.get(index);
            double uniqueness = (double) sample.keys().size()
                    / Math.max(
                            1, sample.keys().stream().mapToLong(key -> key.rows).sum());
            int telling = pairings.fewestTelling(facet, sample);
            boolean ofTimes = reference.facets().stream()
                    .anyMatch(other -> other.position() == facet.position()
                            && other.fits()
                            && other.reading().isTime());
            for (int i = 0; i < incoming.size(); i++) {
                Field field = incoming.get(i);
                if (field.facet().reading() == facet.reading()) {
                    int count = (int) Arrays.stream(values.get(i))
                            .filter(pairings.found.get(index)::get)
                            .count();
                    best.merge(
                            List.of(field.name(), facet.name()),
                            new Pairing(
                                    field,
                                    facet,
                                    index,
                                    count,
                                    values.get(i).length,
                                    NameLikeness.of(field.name(), facet.name(), table),
                                    count >= telling,
                                    ofTimes,
                                    uniqueness),
                            (stricter, looser) ->
                                    pairings.rowsFound(looser) > pairings.rowsFound(stricter) ? looser : stricter);
                }
            }
        }
        return best.values().stream()
                .filter(pairing -> pairing.found() > 0 || pairing.likeness() > 0)
                .sorted(Comparator.comparingDouble(pairing -> -pairing.score()))
                .toList();
    }

    private void read(Batch batch) {
        for (int index = 0; index < found.size(); index++) {
            Facet facet = reference.facets().get(index);
            Vector values = facet.values(batch, batch.rows());
            Selection rows = values.notNull(batch.rows());
            long[] hashes = Facet.hashes(values, rows);
            samples.get(index)
                    .add(
                            hashes,
                            i -> facet.reading() == Reading.NUMBER
                                    ? List.of(Hashes.label(values, rows.row(i)))
                                    : List.of());
            int[] known = Arrays.stream(hashes)
                    .mapToInt(hash -> numbers.getOrDefault(hash, -1))
                    .filter(number -> number >= 0)
                    .toArray();
            BitSet marks = found.get(index);
            synchronized (marks) {
                Arrays.stream(known).forEach(marks::set);
            }
        }
    }

    private IntStream numbersOf(Field field) {
        return Arrays.stream(field.hashes())
                .filter(hash -> hash != Facet.NULL)
                .mapToInt(hash -> requireNonNull(numbers.get(hash)));
    }

    private int[] distinctNumbers(Field field) {
        return numbersOf(field).distinct().toArray();
    }

    private long rowsFound(Pairing pairing) {
        return pairing.found() == 0
                ? 0
                : numbersOf(pairing.field())
                        .filter(found.get(pairing.index())::get)
                        .count();
    }

    /** How many of a column's values must be found for that to be more than chance. */
    private int fewestTelling(Facet facet, KeySample own) {
        for (int index = 0; index < samples.size(); index++) {
            Facet other = reference.facets().get(index);
            if (other.position() == facet.position()
                    && other.fits()
                    && !other.reading().isText()) {
                return other.reading() == Reading.NUMBER && areCodes(samples.get(index)) ? 2 : Integer.MAX_VALUE;
            }
        }
        boolean isFlag = own.keys().size() <= 2 && own.rows() > own.keys().size();
        return isFlag ? Integer.MAX_VALUE : 1;
    }

    /** Whether numbers are long, and lie far apart or far from 0, unlike counts and the numbers of rows. */
    private static boolean areCodes(KeySample numbers) {
        double[] values = numbers.keys().stream()
                .mapToDouble(key -> Double.parseDouble(key.labels.get(0)))
                .sorted()
                .toArray();
        if (values.length == 0 || values[0] < LEAST_LONG_NUMBER) {
            return false;
        }
        double span = values[values.length - 1] - values[0] + 1;
        return (numbers.distinct().value() < SPARSE * span || span < values[0])
                && Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    }
}
