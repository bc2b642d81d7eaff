package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableFacts;
import io.keyhit.table.jdbc.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table by joining it to a temporary one. That holds the last row of each key, with the index of the first
 * among all rows.
 */
final class Stage {
    private final Keys keys;
    private final Statements statements;
    private final String name;
    private final SqlColumn ordinal;

    private Stage(Keys keys) {
        this.keys = keys;
        this.statements = keys.statements();
        this.name = statements.unusedName();
        this.ordinal = new SqlColumn(name + "_n", SqlType.INTEGER, "integer", Types.INTEGER, 0, 0, "");
    }

    static @Nullable Stage ifItPays(Keys keys, TargetTable table) {
        LoadDialect.Staging staging = keys.statements().dialect().staging();
        boolean pays = staging == LoadDialect.Staging.ALWAYS
                || (staging == LoadDialect.Staging.WITHOUT_INDEX && (table instanceof NewTable || !isIndexed(keys)));
        return pays ? new Stage(keys) : null;
    }

    private static boolean isIndexed(Keys keys) {
        Statements statements = keys.statements();
        try {
            return TableFacts.of(TableName.of(keys.table(), statements.database()), statements.session())
                    .hasIndexOn(keys.positions().stream()
                            .map(key -> keys.columns().get(key).name())
                            .toList());
        } catch (SQLException e) {
            // Either way gives the same rows.
            return false;
        }
    }

    /** Applies some rows, and returns the indexes of those that one by one would have found a row. */
    BitSet apply(List<Rows> blocks, Mode mode) {
        List<Rows.Row> rows =
                blocks.stream().flatMap(block -> block.each().stream()).toList();
        int[] first = new int[rows.size()];
        BitSet superseded = new BitSet();
        Map<Object, Integer> latest = new HashMap<>();
        for (int i = 0; i < first.length; i++) {
            Object key = keys.of(rows.get(i));
            Integer previous = key == null ? null : latest.put(key, i);
            first[i] = previous == null ? i : first[previous];
            if (previous != null) {
                superseded.set(previous);
            }
        }
        fill(blocks, first, superseded);
        if (keys.haveOtherSpellings()) {
            requireDistinctKeys();
        }
        BitSet found = found();
        change(mode, found, first, superseded, rows);
        statements.execute(Sql.of(statements.dialect().dropStage(name)));
        for (int i = 0; i < first.length && mode != Mode.DELETE; i++) {
            found.set(i, found.get(first[i]));
        }
        return found;
    }

    private void fill(List<Rows> blocks, int[] first, BitSet superseded) {
        String counted = statements.list(List.of(ordinal));
        String empty = IntStream.range(0, keys.columns().size())
                .mapToObj(i -> keys.positions().contains(i)
                        ? statements.dialect().stagedKey(keys.columns().get(i), keys.name(i))
                        : keys.name(i))
                .collect(Collectors.joining(
                        ", ", "SELECT ", ", 1000000000 AS " + counted + " FROM " + keys.table() + " WHERE 1 = 0"));
        for (String statement : statements.dialect().createStage(name, empty, keys, counted)) {
            statements.execute(Sql.of(statement));
        }
        List<SqlColumn> columns = new ArrayList<>(keys.columns());
        columns.add(ordinal);
        Sink sink = statements.dialect().inserts(statements, name, columns);
        int start = 0;
        for (Rows block : blocks) {
            int offset = start;
            int size = block.selected().batchSize();
            NumberVector ordinals = new NumberVector(size);
            for (int row = 0; row < size; row++) {
                ordinals.set(row, first[offset + row], 0);
            }
            List<Vector> values = new ArrayList<>(block.columns());
            values.add(ordinals);
            sink.write(new Rows(values, block.selected().where(row -> !superseded.get(offset + row)), block.numbers()));
            start += size;
        }
        sink.finish();
        for (String statement : statements.dialect().analyze(name)) {
            statements.execute(Sql.of(statement));
        }
    }

    /** Where the database has savepoints, this failure is undone and the rows are sent in batches instead. */
    private void requireDistinctKeys() {
        String present = keys.positions().stream()
                .map(key -> keys.name(key) + " IS NOT NULL")
                .collect(Collectors.joining(" AND "));
        String repeated = "SELECT 1 AS one FROM " + name + " WHERE " + present + " GROUP BY " + keys.names()
                + " HAVING COUNT(*) > 1";
        if (statements.number(Sql.of("SELECT COUNT(*) FROM (" + repeated + ") r")) > 0) {
            throw KeyhitException.data("the rows for " + keys.table()
                    + " spell one key in two ways. Spell each key alike, in a derive step.");
        }
    }

    private BitSet found() {
        String query = "SELECT DISTINCT " + statements.list(List.of(ordinal)) + " FROM " + keys.table() + " JOIN "
                + name + " ON " + keys.joining(name);
        return statements.use(Sql.of(query), statement -> {
            BitSet found = new BitSet();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    found.set(result.getInt(1));
                }
            }
            return found;
        });
    }

    private void change(Mode mode, BitSet found, int[] first, BitSet superseded, List<Rows.Row> rows) {
        if (!found.isEmpty()) {
            statements.execute(Sql.of(
                    mode == Mode.DELETE
                            ? "DELETE FROM " + keys.table() + " WHERE EXISTS (SELECT 1 FROM " + name + " WHERE "
                                    + keys.joining(name) + ")"
                            : statements.dialect().updateFrom(name, keys)));
        }
        if (mode == Mode.UPSERT) {
            List<Rows.Row> added = IntStream.range(0, first.length)
                    .filter(i -> !superseded.get(i) && !found.get(first[i]))
                    .boxed()
                    .sorted(Comparator.comparingInt(i -> first[i]))
                    .map(rows::get)
                    .toList();
            RowStatement.insert(statements, keys.table(), keys.columns()).insertAll(added);
        }
    }
}
