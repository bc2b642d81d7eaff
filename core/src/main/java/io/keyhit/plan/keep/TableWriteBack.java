package io.keyhit.plan.keep;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Vector;
import io.keyhit.dynamic.Changes;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.flow.Chunks;
import io.keyhit.job.Code;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.Location;
import io.keyhit.job.Text;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.DynamicColumns;
import io.keyhit.plan.bind.DynamicPlan;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.TableTargets;
import io.keyhit.plan.bind.Term;
import io.keyhit.plan.setup.Writers;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlRelation;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.value.Schema;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Updates the changed rows of a reference table, then inserts the new ones. Other rows and columns are left alone. */
final class TableWriteBack implements WriteBack {
    private static final int ROWS_AT_ONCE = 1024;

    /** Some of the reference's columns on their way to its table. */
    private record Part(Pipeline pipeline, LoadPlan plan) {}

    private final Reference reference;
    private final SqlRelation relation;
    private final Context context;
    private final Place place;
    private final String name;
    private final Set<Integer> changeable;
    private final Set<Integer> keyColumns;
    private final Set<Integer> identity;
    /** By those of the identifying columns that are NULL, which equals nothing and so has to be asked for by name. */
    private final Map<Set<Integer>, Part> updates = new HashMap<>();

    private boolean goesByStart;
    private final NewRows newRows;
    private final Set<Integer> filled;
    private final Part insert;
    private final @Nullable Part copy;

    TableWriteBack(Reference reference, DynamicPlan dynamic, Context context) {
        this.reference = reference;
        this.relation = requireNonNull(reference.database()).relation();
        this.context = context;
        this.place = dynamic.columns().spec().place();
        this.name = "the changes to lookup " + reference.name();
        this.changeable = dynamic.roles().changeable();
        this.keyColumns = dynamic.columns().keys().keySet();
        this.filled = dynamic.columns().filled();
        if (dynamic.columns().spec().insert() || dynamic.roles().history() != null) {
            requireKnownKeys();
        }
        this.identity = identity(dynamic.columns());
        if (!changeable.isEmpty()) {
            updates.put(Set.of(), update(Set.of()));
        }
        this.newRows = new NewRows(reference, dynamic);
        Set<Integer> copied = new TreeSet<>(filled);
        this.insert = part(LoadSpec.Mode.APPEND, copied, Set.of(), null);
        for (int position = 0; position < reference.schema().size(); position++) {
            if (!relation.facts().fills(name(position))) {
                copied.add(position);
            }
        }
        this.copy = dynamic.roles().history() == null ? null : part(LoadSpec.Mode.APPEND, copied, Set.of(), null);
    }

    private String name(int position) {
        return reference.schema().column(position).name();
    }

    /** A new row is written after its facts have been made, so a key that the database gives it comes too late for them. */
    private void requireKnownKeys() {
        // So far only the columns that the job uses are stored.
        for (int position : reference.stored().positions()) {
            String column = name(position);
            if (isLeftToDatabase(column) && relation.facts().identifying().contains(column)) {
                throw place.mistake("lookup " + reference.name() + " returns " + column
                        + ", a key that the database gives to new rows, so it would be NULL for them. "
                        + (reference.schema().column(position).type().isNumber()
                                ? "Number them with sequence: " + column
                                : "Fill it in set")
                        + " under dynamic, or leave it out of return.");
            }
        }
    }

    /** The columns by which an update finds its row and no other: the primary key, or else all that tell the rows apart. */
    private Set<Integer> identity(DynamicColumns columns) {
        Set<Integer> positions = new TreeSet<>();
        relation.facts()
                .primaryKey()
                .forEach(column -> positions.add(reference.schema().indexOf(column)));
        if (!positions.isEmpty() && !positions.contains(-1) && Collections.disjoint(positions, changeable)) {
            return positions;
        }
        positions.clear();
        // Another row with the same key, and the same values in all that decides what is loaded, would be a repeat.
        Stream.concat(relation.namesInWhere().stream(), namesInFilter())
                .forEach(column -> positions.add(reference.schema().indexOf(column)));
        if (positions.removeAll(changeable) && columns.sequence() < 0) {
            throw place.mistake(
                    "write_back cannot tell which row of " + reference.table().name()
                            + " to update, since it changes a column that where or filter names. Give the table a primary key, or the lookup a sequence.");
        }
        positions.addAll(columns.keys().keySet());
        positions.add(columns.sequence());
        positions.add(columns.from());
        positions.remove(-1);
        goesByStart = columns.sequence() < 0;
        return positions;
    }

    private Stream<String> namesInFilter() {
        Code filter = reference.spec().reference().filter();
        return filter == null
                ? Stream.of()
                : new Term(Parser.parse(filter), filter, false).names().stream().map(Expr.Name::name);
    }

    private Part update(Set<Integer> nulls) {
        Set<Integer> keys = new TreeSet<>(identity);
        keys.removeAll(nulls);
        Set<Integer> written = new TreeSet<>(changeable);
        written.addAll(keys);
        String table = requireNonNull(relation.table()).sql();
        String where = nulls.stream()
                .map(position -> table + "." + relation.database().quote(name(position)) + " IS NULL")
                .collect(Collectors.joining(" AND "));
        return part(LoadSpec.Mode.UPDATE, written, keys, where.isEmpty() ? null : new Text(where, place));
    }

    private Part part(LoadSpec.Mode mode, Set<Integer> positions, Set<Integer> keys, @Nullable Text where) {
        positions.forEach(reference.stored()::keep);
        Schema schema = reference.schema();
        Pipeline pipeline = Pipeline.of(schema, name, context);
        pipeline.project(
                positions.stream().mapToInt(Integer::intValue).toArray(),
                positions.stream().map(schema::column).toList(),
                name);
        Location.Relation location =
                (Location.Relation) reference.spec().reference().location();
        List<Text> keyNames =
                keys.stream().map(key -> new Text(name(key), place)).toList();
        LoadSpec spec =
                new LoadSpec(location.connection(), requireNonNull(location.table()), mode, where, keyNames, true);
        return new Part(
                pipeline, new TableTargets(context.tables(), false).bind(spec, pipeline, context.conversions()));
    }

    @Override
    public void write(Changes changes, Writers writers) {
        if (goesByStart && changes.changeTwins()) {
            throw KeyhitException.data(
                    "write_back cannot tell which row of " + reference.table().name()
                            + " to update, since two versions of one key have the same start. Give the table a primary key, or the lookup a sequence.");
        }
        Changes.Rows changed = changes.changed();
        byNulls(changed)
                .forEach((nulls, indexes) -> write(
                        updates.computeIfAbsent(nulls, this::update),
                        changed,
                        indexes.build().toArray(),
                        writers));
        if (copy != null) {
            insert(copy, changes.copied(), writers);
        }
        insert(insert, changes.added(), writers);
    }

    /** The database checks the rows against all of the reference's conditions that it has been given. */
    private void insert(Part part, Changes.Rows rows, Writers writers) {
        if (namesInFilter().noneMatch(this::isLeftToDatabase)) {
            newRows.requireFilter(rows);
        }
        Sql condition = requireNonNull(reference.database()).condition();
        BitSet checked = condition.isEmpty() ? new BitSet() : newRows.current(rows);
        write(
                part,
                rows,
                IntStream.range(0, rows.count())
                        .filter(row -> !checked.get(row))
                        .toArray(),
                writers);
        write(
                new Part(part.pipeline(), part.plan().meeting(condition)),
                rows,
                checked.stream().toArray(),
                writers);
    }

    private boolean isLeftToDatabase(String column) {
        int position = reference.schema().indexOf(column);
        return position >= 0 && !filled.contains(position) && relation.facts().supplies(name(position));
    }

    private Map<Set<Integer>, IntStream.Builder> byNulls(Changes.Rows rows) {
        Map<Set<Integer>, IntStream.Builder> indexes = new LinkedHashMap<>();
        for (int from = 0; from < rows.count(); from += ROWS_AT_ONCE) {
            Batch batch = rows.read(from, Math.min(ROWS_AT_ONCE, rows.count() - from));
            for (int i = 0; i < batch.size(); i++) {
                int row = i;
                Set<Integer> nulls = new TreeSet<>(identity);
                nulls.removeIf(position -> !batch.column(position).isNull(row));
                indexes.computeIfAbsent(nulls, _ -> IntStream.builder()).add(from + row);
            }
        }
        return indexes;
    }

    private String key(Vector[] columns, int row) {
        return keyColumns.stream()
                .map(position -> name(position) + " = " + columns[position].describe(row))
                .collect(Collectors.joining(", "));
    }

    private void write(Part part, Changes.Rows rows, int[] indexes, Writers writers) {
        if (indexes.length > 0) {
            Chunks chunks = Chunks.of(indexes.length, ROWS_AT_ONCE, (from, count) -> {
                Vector[] columns = rows.read(Arrays.copyOfRange(indexes, from, from + count), count)
                        .columns();
                return new Origin(columns, from + 1L, row -> name + " with " + key(columns, row));
            });
            context.workers().scan(chunks, part.pipeline().connect(writers.writeBack(part.plan())));
        }
    }
}
