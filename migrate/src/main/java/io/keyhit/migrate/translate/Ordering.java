package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Rewriter;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The Sorter and the Rank. */
final class Ordering {
    private Ordering() {}

    static void sorter(Context context, Instance sorter) {
        Inputs inputs = new Inputs(context, sorter);
        boolean distinct = sorter.properties().isOn("Distinct");
        boolean caseless = sorter.properties().isOff("Case Sensitive");
        Set<String> keys = new LinkedHashSet<>();
        List<String> order = new ArrayList<>();
        List<Port> ports = new ArrayList<>(sorter.ports());
        ports.sort(Comparator.comparing(port -> !port.field().is("ISSORTKEY", "YES")));
        ports.removeIf(port -> !distinct && !port.field().is("ISSORTKEY", "YES"));
        for (Port port : ports) {
            Value key = compared(port, inputs.value(port), caseless, inputs);
            List<Value> parts = sorter.properties().isOn("Null Treated Low")
                    ? List.of(
                            inputs.stage()
                                    .column(
                                            "has_" + port.name(),
                                            new Value("IIF(ISNULL(" + key + "), 0, 1)", Kind.INTEGER, 0)),
                            key)
                    : List.of(key);
            parts.stream()
                    .filter(part -> keys.add(part.text()))
                    .forEach(part -> order.add(part + (port.field().is("SORTDIRECTION", "DESCENDING") ? " DESC" : "")));
        }
        if (order.isEmpty()) {
            throw new Refusal("it has no sort key.");
        }
        Stage stage = held(inputs);
        context.give(sorter, stage, inputs::value);
        if (distinct) {
            inputs.unflagged();
            Block others = new Block();
            ports.stream()
                    .map(inputs::value)
                    .filter(value -> !keys.contains(value.text()))
                    .forEach(value -> others.put(value, Script.of("FIRST(" + value + ")")));
            stage.add(Key.AGGREGATE, Block.of(Key.BY, List.copyOf(keys)).putAny(Key.VALUES, others));
        }
        stage.add(Key.SORT, order);
    }

    /** The best rows of each group are the first after a sort. Equal values share an index, but each takes a place. */
    static void rank(Context context, Instance rank) {
        Inputs inputs = new Inputs(context, rank).unflagged();
        Formulas formulas = new Formulas(inputs);
        boolean caseless = rank.properties().isOff("Case Sensitive String Comparison");
        List<String> groups = rank.ports().stream()
                .filter(port -> port.hasRole("GROUPBY"))
                .map(port -> formulas.output(port).text())
                .toList();
        Port ranked = rank.ports().stream()
                .filter(port -> port.hasRole("RANKPORT"))
                .findFirst()
                .orElseThrow(() -> new Refusal("it has no rank port."));
        String value =
                compared(ranked, formulas.output(ranked), caseless, inputs).text();
        String limit = Rewriter.rewrite(rank.properties().get("Number of Ranks", "1"), inputs)
                .text();
        List<String> order = new ArrayList<>(groups);
        order.add(value + (rank.properties().is("Top/Bottom", "Bottom") ? "" : " DESC"));

        Stage stage = held(inputs).add(Key.SORT, order);
        String place = stage.fresh("place");
        String next = "PREVIOUS(" + place + ", 0) + 1";
        String sameGroup = groups.stream().map(Ordering::isUnchanged).collect(Collectors.joining(" AND "));
        stage.derive(
                place, new Value(groups.isEmpty() ? next : "IIF(" + sameGroup + ", " + next + ", 1)", Kind.INTEGER, 0));
        context.give(rank, stage, port -> {
            if (!port.hasRole("RANKINDEX") && !Names.same(port.name(), "RANKINDEX")) {
                return formulas.output(port);
            }
            String index = stage.fresh(port.name());
            return stage.derive(
                    index,
                    new Value(
                            "IIF(" + place + " > 1 AND " + isUnchanged(value) + ", PREVIOUS(" + index + ", 0), " + place
                                    + ")",
                            Kind.INTEGER,
                            0));
        });
        stage.filter(place + " <= " + limit);
        context.note(rank, "NULL ranks as the highest value, and of equal rows the earlier are kept.");
    }

    private static Stage held(Inputs inputs) {
        Rows rows = inputs.stage().rows();
        return inputs.stage().then(rows.held(rows.columns()));
    }

    /** DECODE takes two NULLs for equal. */
    private static String isUnchanged(String column) {
        return "DECODE(" + column + ", PREVIOUS(" + column + "), TRUE, FALSE)";
    }

    private static Value compared(Port port, Value value, boolean caseless, Inputs inputs) {
        return caseless && value.kind() == Kind.TEXT
                ? inputs.stage().column(port.name() + "_upper", value.in("UPPER", Kind.TEXT, Value.UNBOUNDED))
                : value;
    }
}
