package io.keyhit.cli.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random jobs with the same values inside the sample and after it. The late run must give the rows of the early one, or those
 * of a run with every value in its plainest spelling, or else stop at a value and say how to go on.
 */
class RandomLateValuesTest {
    private static final int SAMPLE = 10_000;
    private static final int SEEDS = Integer.getInteger("keyhit.seeds", 120);

    /** A value as a file has it, and in ISO's spelling if it is a date. */
    private record Value(String written, String plain) {
        @Override
        public String toString() {
            return written;
        }
    }

    private interface Spelling extends Function<Random, Value> {}

    private static final Spelling EMPTY = oneOf("");
    private static final Spelling WORDS = oneOf("none", "pear", "Apple", "n/a");
    private static final List<Spelling> DATES = List.of(
            date("uuuu-MM-dd"),
            date("dd/MM/uuuu"),
            date("MM/dd/uuuu"),
            date("d.M.uuuu"),
            date("dd MMM uuuu"),
            date("MMMM d uuuu"),
            date("uuuuMMdd"),
            date("uuuu-MM-dd HH:mm:ss"),
            date("uuuu-MM-dd'T'HH:mm"));
    private static final List<Spelling> OTHERS = List.of(
            oneOf("9", "10", "-3", "-20", "-2.5", "-2.55", "0", "0.05", "1E2", "10.5", "12345678901234567890123"),
            oneOf("A9", "A10", "B1"),
            WORDS);

    private static final List<String> JOBS = List.of(
            lookup("match: [v]"),
            lookup("match: [in.v >= ref.v], on_multiple: all"),
            lookup("match: [used], order_by: [v DESC]"),
            lookup("match: [used], condition: in.v != ref.v, on_multiple: all"),
            lookup("match: [TRIM(in.v) = TRIM(ref.v)]"),
            lookup("match: [used], condition: 'DECODE(in.v, ref.v, TRUE, FALSE)', on_multiple: all"),
            "steps: [{sort: v}]\ntarget: {file: '-', columns: [id]}",
            "steps: [{derive: {t: TRIM(v)}}, {sort: t DESC}]\ntarget: {file: '-', columns: [id]}",
            "steps: [{aggregate: {values: {low: MIN(v), high: MAX(v)}}}]");

    @TempDir
    Path folder;

    private static String lookup(String keys) {
        return "lookups: {r: {file: ref.csv, filter: \"used = 'y'\", return: [id AS found], " + keys + "}}\n"
                + "steps: [{lookup: r}]\ntarget: {file: '-', columns: [id, found]}";
    }

    private static Spelling oneOf(String... values) {
        return random -> {
            String value = values[random.nextInt(values.length)];
            return new Value(value, value);
        };
    }

    private static Spelling date(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        return random -> {
            int hour = pattern.contains("HH") && random.nextInt(4) == 0 ? 9 : 0;
            LocalDateTime time = LocalDateTime.of(
                    2024, random.nextBoolean() ? 2 : 11, List.of(3, 25, 28).get(random.nextInt(3)), hour, 0);
            return new Value(format.format(time), time.toString());
        };
    }

    /** A table's column: the values that fill its sample, and those of the rows that the job uses. */
    private record Column(List<Value> fillers, List<Value> used) {
        static Column of(Random random, Spelling usual, List<Spelling> kin) {
            int pick = random.nextInt(8);
            Spelling filler = pick < 2 ? EMPTY : pick == 2 ? WORDS : usual;
            Spelling other = random.nextInt(6) == 0 ? any(random, OTHERS) : any(random, kin);
            List<Value> fillers = new ArrayList<>();
            List<Value> used = new ArrayList<>();
            boolean mixes = random.nextBoolean();
            for (int i = 0; i < 12; i++) {
                fillers.add(filler.apply(random));
                used.add((mixes && random.nextBoolean() ? other : usual).apply(random));
            }
            return new Column(fillers, used);
        }

        String csv(int fillersFirst, Function<Value, String> spelling) {
            StringBuilder csv = new StringBuilder("id,used,v\n");
            for (int i = 0; i < fillersFirst; i++) {
                csv.append("0,n,")
                        .append(spelling.apply(fillers.get(i % fillers.size())))
                        .append('\n');
            }
            for (int i = 0; i < used.size(); i++) {
                csv.append(i + 1)
                        .append(",y,")
                        .append(spelling.apply(used.get(i)))
                        .append('\n');
            }
            return csv.toString();
        }
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void aLateValueIsReadRightlyOrRefused() throws IOException {
        int agreed = 0;
        int refused = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            if (goesThrough(seed)) {
                agreed++;
            } else {
                refused++;
            }
        }
        assertThat(agreed).as("runs that went through").isGreaterThan(SEEDS / 4);
        assertThat(refused).as("runs that stopped").isPositive();
    }

    private boolean goesThrough(int seed) throws IOException {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<Spelling> kin = random.nextInt(3) == 0 ? OTHERS : DATES;
        Spelling usual = any(random, kin);
        Column source = Column.of(random, usual, kin);
        Column reference = Column.of(random, random.nextInt(4) == 0 ? any(random, kin) : usual, kin);
        String job = any(random, JOBS);
        int lateSides = job.contains("ref.csv") ? 1 + random.nextInt(3) : 1;
        String strategy = any(random, List.of("cached", "partitioned", "blocked"));
        List<String> command = job.contains("match: [v]")
                ? List.of("run", "job.yaml", "--strategy", strategy)
                : List.of("run", "job.yaml");
        Files.writeString(folder.resolve("job.yaml"), "source: {file: in.csv, filter: \"used = 'y'\"}\n" + job);
        String trial = "seed " + seed + ", late sides " + lateSides + ": " + job + "\n" + source + "\n" + reference;

        int few = source.fillers.size();
        Outcome late = run(
                command,
                source.csv((lateSides & 1) == 0 ? few : SAMPLE, Value::written),
                reference.csv((lateSides & 2) == 0 ? few : SAMPLE, Value::written));
        if (late.exitCode() != 0) {
            assertThat(late.exitCode()).as(trial + late).isEqualTo(1);
            assertThat(late.err())
                    .as(trial)
                    .containsPattern("(bad value in [vt]:|column v holds) '")
                    .containsPattern("types|format");
            return false;
        }
        Outcome early = run(command, source.csv(few, Value::written), reference.csv(few, Value::written));
        if (early.exitCode() != 0 || !early.out().equals(late.out())) {
            Outcome plain = run(command, source.csv(0, Value::plain), reference.csv(0, Value::plain));
            assertThat(job.contains("MIN") ? respelled(late.out(), source) : late.out())
                    .as(trial + "\nearly " + early + "\nplain " + plain)
                    .isEqualTo(plain.out());
        }
        return true;
    }

    private static String respelled(String lowAndHigh, Column source) {
        List<String> values = new ArrayList<>();
        for (String written : lowAndHigh.lines().toList().get(1).split(",", -1)) {
            source.used.stream()
                    .filter(value -> value.written.equals(written))
                    .findFirst()
                    .ifPresent(value -> values.add(value.plain));
        }
        return "low,high\n" + String.join(",", values) + "\n";
    }

    private Outcome run(List<String> command, String source, String reference) throws IOException {
        Files.writeString(folder.resolve("in.csv"), source);
        Files.writeString(folder.resolve("ref.csv"), reference);
        return new Terminal(folder).run(command);
    }
}
