package io.keyhit.cli.caches;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged cache never gives a wrong row. */
@Timeout(300)
class DamageTest {
    private static final String RUN = "run job.yaml --threads 1";
    private static final String ON_DEMAND = " --segment-size 1";
    private static final String JOB = """
            source: {file: in.csv}
            lookups:
              ref: {file: ref.csv, persist: p, refresh: %s, %s}
            """;

    /** Less than the size of a block, so that none is passed over. */
    private static final int STRIDE = 509;

    private Workplace place;
    private Path cache;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        place = new Workplace(folder);
        cache = place.caches().resolve("p.cache");
    }

    /** Builds a cache, and returns the rows that it gives. */
    private String buildSmall() throws IOException {
        place.write("in.csv", "k,n\na,2\nb,2\nc,2\n");
        place.write("ref.csv", "k,low,v\na,1,x\na,2,y\nb,1,z\nb,3,w\n");
        place.write("job.yaml", JOB.formatted("manual", "match: [k, n >= low], on_multiple: all"));
        String rows = place.run(RUN);
        assertThat(rows).isEqualTo("k,n,v\na,2,x\na,2,y\nb,2,z\nc,2,\n");
        return rows;
    }

    @Test
    void aCacheCutAtAnyLengthIsRefused() throws IOException {
        buildSmall();
        byte[] sound = Files.readAllBytes(cache);
        for (int length = 0; length < sound.length; length++) {
            Files.write(cache, Arrays.copyOf(sound, length));
            Outcome outcome = place.attempt(length % 2 == 0 ? RUN : RUN + ON_DEMAND);
            assertRefused(outcome, "cut to " + length);
            assertThat(outcome.out()).isEmpty();
        }
    }

    @Test
    void aChangeToAnyByteIsFound() throws IOException {
        String rows = buildSmall();
        byte[] sound = Files.readAllBytes(cache);
        for (int at = 0; at < sound.length; at++) {
            damage(sound, at);
            assertRefused(place.attempt(RUN), "byte " + at);
            Outcome onDemand = place.attempt(RUN + ON_DEMAND);
            if (onDemand.exitCode() == 0) {
                assertThat(onDemand.out()).as("byte " + at).isEqualTo(rows);
            } else {
                assertRefused(onDemand, "byte " + at);
                assertThat(rows).startsWith(onDemand.out());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "match: [k, n >= low], on_multiple: all, order_by: v DESC, types: {v: text}",
                "match: k, condition: low > n, on_multiple: last",
                "match: n = id, return: [sk, v], dynamic: {set: {v: k}, sequence: sk}"
            })
    void damageThatIsMetInMidRunCostsNoRow(String lookup) throws IOException {
        place.write("in.csv", lines("k,n", 600, n -> "k" + n / 4 % 110 + "," + n * 7 % 450));
        place.write(
                "ref.csv",
                lines("id,sk,k,low,v", 400, n -> n + "," + n + ",k" + n % 100 + "," + n + ",value " + n * 37 % 101));
        place.write("job.yaml", "source: {file: in.csv}\nlookups:\n  ref: {file: ref.csv, " + lookup + "}\n");
        String rows = place.run(RUN);
        place.write("job.yaml", JOB.formatted("7d", lookup));
        place.run(RUN + " --chunk-size 2000" + ON_DEMAND);
        byte[] sound = Files.readAllBytes(cache);
        int metLate = 0;
        for (int at = 0; at < sound.length; at += STRIDE) {
            damage(sound, at);
            assertRefused(place.attempt("cache verify p"), "byte " + at);
            boolean opens = !place.run("cache list").contains("damaged");
            Outcome outcome =
                    Workplace.succeeded(place.attempt("run job.yaml --threads 3 --chunk-size 200" + ON_DEMAND));
            assertThat(outcome.out()).as("byte " + at).isEqualTo(rows);
            if (outcome.err().contains("is damaged")) {
                assertThat(outcome.err()).containsOnlyOnce("warning: the cache p is damaged");
                place.run("cache verify p");
                metLate += opens ? 1 : 0;
            }
        }
        assertThat(metLate).as("runs that met the damage at a probe").isGreaterThan(5);
    }

    private static String lines(String header, int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private void damage(byte[] sound, int at) throws IOException {
        byte[] bytes = sound.clone();
        bytes[at] ^= (byte) (1 << at % Byte.SIZE);
        Files.write(cache, bytes);
    }

    private static void assertRefused(Outcome outcome, String damage) {
        assertThat(outcome.exitCode()).as("%s: %s", damage, outcome.err()).isEqualTo(1);
        assertThat(outcome.err()).as(damage).contains("the cache p is damaged");
    }
}
