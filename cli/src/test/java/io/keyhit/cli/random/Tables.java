package io.keyhit.cli.random;

import io.keyhit.cli.random.Job.Source;
import io.keyhit.cli.random.Table.Order;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Makes the tables of one job. The source and the references share the equality keys {@code word} and {@code code},
 * and for each axis a point ({@code x}) and a span ({@code x_from}, {@code x_to}).
 */
final class Tables {
    static final List<String> AXES = List.of("x", "y");
    /** The source column whose bad values are found on reading. */
    static final String DECLARED_NUMBER = "qty";
    /** The source column whose bad values are found by the step that computes with it. */
    static final String UNTYPED_NUMBER = "loose";

    /** No database column of codes can hold these, and a careless cast would turn each into one that it does. */
    private static final List<String> UNFIT_CODES =
            List.of("1.004", "0.9999999999999999999", "65537", "4294967297", "18446744073709551617");

    private final Dice dice;
    private final Map<String, Domain> sharedColumns = new LinkedHashMap<>();
    private final boolean infersRanges;
    private final int lastKeyPosition;
    /** Null in a job that has files only. */
    private final Schema schema;

    Tables(Dice dice, Schema schema) {
        this.dice = dice;
        this.schema = schema;
        infersRanges = dice.chance(35);
        lastKeyPosition = dice.between(1, 4);
        sharedColumns.put("word", Domain.WORD);
        sharedColumns.put("code", Domain.CODE);
        List<Domain> domains = dice.shuffled(Domain.FOR_RANGES);
        for (String axis : AXES) {
            for (String column : List.of(axis, axis + "_from", axis + "_to")) {
                sharedColumns.put(column, domains.get(AXES.indexOf(axis)));
            }
        }
    }

    Map<String, Domain> sourceColumns() {
        Map<String, Domain> columns = new LinkedHashMap<>(Map.of("id", Domain.AMOUNT));
        columns.putAll(sharedColumns);
        columns.put(DECLARED_NUMBER, Domain.AMOUNT);
        columns.put(UNTYPED_NUMBER, Domain.WORD);
        return columns;
    }

    Map<String, Domain> referenceColumns() {
        Map<String, Domain> columns = new LinkedHashMap<>(Map.of("label", Domain.WORD));
        columns.putAll(sharedColumns);
        columns.put("amount", Domain.AMOUNT);
        return columns;
    }

    /** Whether columns of this domain take their type from their values. */
    boolean isInferred(Domain domain) {
        return infersRanges && Domain.FOR_RANGES.contains(domain) && domain != Domain.LONG_TEXT;
    }

    boolean hasDatabase() {
        return schema != null;
    }

    /** Returns the statements that create the tables made so far, if the job has a database. */
    Optional<String> script() {
        return Optional.ofNullable(schema).map(Schema::script);
    }

    private Table file(String file, Map<String, Domain> columns, List<Row> rows) {
        Map<String, String> types = new LinkedHashMap<>();
        columns.forEach((column, domain) -> {
            if (domain != Domain.WORD && !isInferred(domain)) {
                types.put(column, domain.type);
            }
        });
        return new Table(new TreeMap<>(Map.of("file", file, "types", types)), rows, Order.OWN);
    }

    Source fileSource(int percentBad) {
        List<List<String>> lines = IntStream.rangeClosed(1, dice.between(5, 40))
                .mapToObj(id -> sourceLine(id, percentBad))
                .toList();
        return new Source(file(Job.SOURCE_FILE, sourceColumns(), List.of()), lines);
    }

    Source databaseSource(Order order) {
        List<Row> rows = IntStream.rangeClosed(1, dice.between(5, 40))
                .mapToObj(id -> sometimesEmpty(sourceRow(id, 0)))
                .toList();
        Table table = schema.source(sourceColumns(), rows, order);
        return new Source(
                table,
                table.rows().stream()
                        .map(row -> row.values(sourceColumns().keySet()))
                        .toList());
    }

    Table fileReference(String name, int size) {
        return file(name + ".csv", referenceColumns(), referenceRows(size));
    }

    Table databaseReference(String name, int size) {
        // Labels decide the order of matches, and a collation would put these in another order than code points do.
        List<Row> rows = referenceRows(size).stream()
                .map(row ->
                        sometimesEmpty(row).with("label", dice.oneOf("a", "B", "é", "😀", "\uff5e") + row.get("label")))
                .toList();
        return schema.reference(name, referenceColumns(), rows);
    }

    private List<Row> referenceRows(int size) {
        return IntStream.rangeClosed(1, size)
                .mapToObj(number -> sharedValues().with("label", "r" + number).with("amount", anyValue(Domain.AMOUNT)))
                .toList();
    }

    /** Unlike a file, a database tells empty text from NULL. */
    private Row sometimesEmpty(Row row) {
        return dice.chance(8) ? row.with("word", "") : row;
    }

    private Row sourceRow(int id, int percentBad) {
        Row row = sharedValues()
                .with("id", String.valueOf(id))
                .with(DECLARED_NUMBER, dice.chance(percentBad) ? "many" : anyValue(Domain.AMOUNT))
                .with(UNTYPED_NUMBER, dice.chance(2 * percentBad) ? "n/a" : anyValue(Domain.AMOUNT));
        return hasDatabase() && dice.chance(5) ? row.with("code", dice.oneOf(UNFIT_CODES)) : row;
    }

    private List<String> sourceLine(int id, int percentBad) {
        List<String> fields =
                new ArrayList<>(sourceRow(id, percentBad).values(sourceColumns().keySet()));
        if (dice.chance(percentBad)) {
            return fields.subList(0, dice.between(6, fields.size() - 1));
        }
        if (dice.chance(percentBad)) {
            fields.addAll(dice.several(1, 2, () -> "surplus"));
        }
        return fields;
    }

    private Row sharedValues() {
        Row row = Row.EMPTY
                .with("word", valueOrNull(Domain.WORD, dice.between(0, lastKeyPosition)))
                .with("code", valueOrNull(Domain.CODE, dice.between(0, lastKeyPosition)));
        for (String axis : AXES) {
            Domain domain = sharedColumns.get(axis);
            int from = dice.between(1, Domain.LAST_POSITION - 4);
            // A width of -1 is a span that runs backwards.
            int to = Math.min(from + dice.between(-1, 14), Domain.LAST_POSITION);
            row = row.with(axis, anyValue(domain))
                    .with(axis + "_from", valueOrNull(domain, from))
                    .with(axis + "_to", valueOrNull(domain, to));
        }
        return row;
    }

    private String anyValue(Domain domain) {
        return valueOrNull(domain, dice.between(0, Domain.LAST_POSITION));
    }

    private String valueOrNull(Domain domain, int position) {
        return dice.chance(9) ? null : domain.spell(position, dice);
    }
}
