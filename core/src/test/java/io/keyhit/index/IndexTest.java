package io.keyhit.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.data.Batch;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.index.IndexShape.Inequality;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Groups that are large enough for the directory, the tree and several pages, against a scan of all rows. */
class IndexTest {
    private static final int PROBES = 40;
    private static final List<Type> TYPES = List.of(Type.INTEGER, Type.NUMBER, Type.TIMESTAMP, Type.TEXT);

    @Test
    void givesExactlyTheMatchesInOrder() {
        long matches = 0;
        try (Workers workers = new Workers(3)) {
            for (int seed = 0; seed < 48; seed++) {
                matches += check(seed, TYPES.get(seed % 4), seed % 5, 100 + 60 * seed, workers);
            }
            matches += check(100, Type.INTEGER, 2, 300_000, workers);
            matches += check(101, Type.INTEGER, 0, 700_000, workers);
        }
        assertThat(matches).isGreaterThan(500_000);
    }

    private static long check(int seed, Type type, int boundCount, int rows, Workers workers) {
        Random random = new Random(seed);
        int variety = 4 + random.nextInt(rows);
        int keyVariety = rows > 100_000 ? 2 : 2 + random.nextInt(8);
        List<Inequality> inequalities = new ArrayList<>();
        Vector[] bounds = new Vector[boundCount];
        Vector[] limits = new Vector[boundCount];
        for (int i = 0; i < boundCount; i++) {
            inequalities.add(new Inequality(random.nextBoolean(), random.nextBoolean()));
            bounds[i] = RandomVectors.of(type, rows, variety, random);
            limits[i] = RandomVectors.of(type, PROBES, variety + 20, random);
        }
        Vector keys = RandomVectors.of(Type.INTEGER, rows, keyVariety, random);
        // An order that follows the first bound keeps a group from being tangled.
        Vector order = boundCount > 0 && seed % 3 == 1 ? bounds[0] : RandomVectors.of(Type.INTEGER, rows, 50, random);
        IndexShape shape = new IndexShape(inequalities, List.of(new KeyPart(false, true)), random.nextBoolean());
        Index index = build(shape, keys, bounds, order, rows, workers);

        List<Integer> ranked = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        ranked.sort((a, b) -> order.isNull(a) || order.isNull(b)
                ? Boolean.compare(order.isNull(b), order.isNull(a))
                : order.compare(a, order, b));
        if (shape.reversed()) {
            Collections.reverse(ranked);
        }
        Vector probeKeys = RandomVectors.of(Type.INTEGER, PROBES, keyVariety + 1, random);
        Selection probed = probeKeys.notNull(Selection.all(PROBES)).slice(0, rows > 100_000 ? 6 : PROBES);
        for (Vector limit : limits) {
            probed = limit.notNull(probed);
        }
        Probe asked = Probe.of(new Vector[] {probeKeys}, limits);
        Map<Integer, List<Integer>> found = drain(index, index.probe(asked, probed));
        index.store().pages().join();
        assertThat(drain(index, index.probe(asked, probed)).equals(found))
                .as("seed %d, with joined pages", seed)
                .isTrue();
        long matches = 0;
        for (int i = 0; i < probed.count(); i++) {
            int probe = probed.row(i);
            List<Integer> expected = ranked.stream()
                    .filter(row -> !keys.isNull(row) && keys.compare(row, probeKeys, probe) == 0)
                    .filter(row -> IntStream.range(0, boundCount)
                            .allMatch(b -> holds(inequalities.get(b), bounds[b], row, limits[b], probe)))
                    .toList();
            assertThat(found.getOrDefault(probe, List.of()).equals(expected))
                    .as("seed %d, probe %d", seed, probe)
                    .isTrue();
            matches += expected.size();
        }
        return matches;
    }

    private static boolean holds(Inequality inequality, Vector bound, int row, Vector limit, int probe) {
        if (bound.isNull(row)) {
            return true;
        }
        int order = RandomVectors.compare(bound, row, limit, probe);
        return order == 0 ? !inequality.strict() : (order < 0) == inequality.below();
    }

    private static Index build(
            IndexShape shape, Vector keys, Vector[] bounds, Vector order, int rows, Workers workers) {
        IndexBuilder builder = new IndexBuilder(
                shape,
                new RowStore(new Pages(new MemoryBudget(1L << 30), workers.threads(), "the test"), List.of(Type.TEXT)),
                rows);
        Vector[] all = Arrays.copyOf(bounds, bounds.length + 2);
        all[bounds.length] = keys;
        all[bounds.length + 1] = order;
        Chunks chunks = Chunks.of(rows, 1024, (from, count) -> {
            Vector[] columns =
                    Vectors.take(all, IntStream.range(from, from + count).toArray(), count);
            return new Origin(columns, from + 1L, row -> "the test");
        });
        workers.scan(chunks, new Operator() {
            @Override
            public void push(Batch batch, Lane lane) {
                TextBuilder numbers = new TextBuilder(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    numbers.set(row, Long.toString(batch.origin().rowNumber(row) - 1));
                }
                builder.add(
                        batch.rows(),
                        new IndexBuilder.Columns(
                                new Vector[] {batch.column(bounds.length)},
                                Arrays.copyOf(batch.columns(), bounds.length),
                                new Vector[] {batch.column(bounds.length + 1)},
                                new Vector[] {numbers.build()}),
                        lane.chunk());
            }

            @Override
            public void finish() {}
        });
        return builder.build(workers);
    }

    /**
     * Takes all candidates in rounds, as a search with a condition does, so that probes are left and taken up again.
     */
    private static Map<Integer, List<Integer>> drain(Index index, Candidates candidates) {
        Map<Integer, List<Integer>> found = new HashMap<>();
        List<Integer> open = new ArrayList<>(
                IntStream.range(0, candidates.rows().count()).boxed().toList());
        for (int round = 0; !open.isEmpty(); round++) {
            int limit = 1 << (2 * round);
            open.removeIf(probe -> {
                Pairs pairs = new Pairs(limit);
                boolean more = candidates.next(probe, limit, pairs);
                TextVector rows = (TextVector) index.store().read(pairs.addresses(), pairs.count())[0];
                for (int i = 0; i < pairs.count(); i++) {
                    found.computeIfAbsent(pairs.rows()[i], row -> new ArrayList<>())
                            .add(Integer.valueOf(rows.string(i)));
                }
                return !more;
            });
        }
        return found;
    }
}
