package io.keyhit;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values that the probes of an open lookup give. */
final class Incoming {
    static final String NAME = "the keys";

    private final List<String> names = new ArrayList<>();
    private final List<String> types = new ArrayList<>();

    /** Each is {@code name} or {@code name: type}. */
    Incoming(List<String> declared) {
        for (String column : declared) {
            String[] parts = column.split(":", 2);
            names.add(parts[0].strip());
            types.add(parts.length == 1 ? "" : parts[1].strip());
        }
    }

    /** Those of terms that are all just names. */
    static Incoming ofTerms(@Nullable Node match) {
        List<String> names = new ArrayList<>();
        for (Node term :
                match instanceof Node.Sequence list ? list.items() : match == null ? List.<Node>of() : List.of(match)) {
            if (!(term instanceof Node.Scalar name && name.text().strip().matches("[\\p{L}\\p{N}_]+"))) {
                throw term.place()
                        .mistake(
                                "name the values that a probe gives, in order, as in open(\"symbol\", \"day: date\").");
            }
            names.add(name.text());
        }
        return new Incoming(names);
    }

    int size() {
        return names.size();
    }

    Table table() {
        Schema schema = new Schema(
                names.stream().map(name -> new Column(name, Type.UNTYPED)).toList());
        Table table = Table.supplied(new Location.Announced(NAME, schema));
        for (int i = 0; i < names.size(); i++) {
            table = types.get(i).isEmpty() ? table : table.type(names.get(i), types.get(i));
        }
        return table;
    }

    /** Stops a probe that does not have a list of one length for each value. */
    void check(List<?>[] columns) {
        if (columns.length != names.size()) {
            throw KeyhitException.job("a probe takes " + Wording.count(names.size(), "value") + " ("
                    + Wording.list(names) + "), not " + columns.length + ".");
        }
        for (List<?> column : columns) {
            if (column.size() != columns[0].size()) {
                throw KeyhitException.job("the lists of a probe must have the same length.");
            }
        }
    }

    /** The keys from a position on, of which there are {@code count}. */
    Batch batch(List<?>[] columns, int from, int count) {
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            Object[] values = columns[i].subList(from, from + count).toArray();
            if (types.get(i).isEmpty()) {
                requireText(values, names.get(i));
            }
            vectors[i] = JavaValues.column(NAME, names.get(i), from + 1L, count, row -> values[row]);
        }
        return new Batch(vectors, Selection.all(count), new Origin(vectors, from + 1L, row -> NAME), true);
    }

    /** Without a type, {@code =} would compare a date or a fraction by how Java spells it, and silently miss. */
    private static void requireText(@Nullable Object[] values, String name) {
        for (Object value : values) {
            Type type = value == null || value instanceof String ? Type.UNTYPED : JavaValues.typeOf(value);
            boolean isWhole = type == Type.INTEGER || (value instanceof BigDecimal number && number.scale() <= 0);
            if (type != Type.UNTYPED && !isWhole) {
                throw KeyhitException.job(name + " is given " + type.description()
                        + ", but has no type. Declare it, as in open(\"" + name + ": "
                        + (type == Type.INSTANT ? Type.TIMESTAMP : type).name().toLowerCase(Locale.ROOT) + "\").");
            }
        }
    }
}
