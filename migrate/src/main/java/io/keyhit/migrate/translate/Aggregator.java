package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Scope;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An Aggregator. It is the scope of its output ports, in which a port that is not grouped has its last row's value. */
final class Aggregator implements Scope {
    private final Context context;
    private final Instance instance;
    private final Formulas rows;
    private final Stage stage;
    private final Map<String, Value> groups = new LinkedHashMap<>();
    private final Block values = new Block();

    private Aggregator(Context context, Instance instance) {
        this.context = context;
        this.instance = instance;
        Inputs inputs = new Inputs(context, instance).unflagged();
        this.rows = new Formulas(inputs);
        this.stage = inputs.stage().then(inputs.stage().rows().held(new Namespace()));
    }

    static void translate(Context context, Instance instance) {
        if (context.mapping().session().isOn("Incremental Aggregation")) {
            throw new Refusal("the session aggregates incrementally, and a job keeps no totals between runs.");
        }
        new Aggregator(context, instance).addSteps();
    }

    private void addSteps() {
        List<String> by = new ArrayList<>();
        List<String> order = new ArrayList<>();
        for (Port port : instance.ports()) {
            if (port.hasRole("GROUPBY")) {
                Value key = port.isVariable() ? Objects.requireNonNull(rows.port(port.name())) : rows.output(port);
                String name = stage.fresh(port.name());
                by.add(Delivery.named(key.text(), name));
                order.add(name);
                groups.put(port.key(), key.as(name));
            }
        }
        context.give(instance, stage, this::output);
        String count = by.isEmpty()
                ? add("row_count", new Value("COUNT(*)", Kind.INTEGER, 0)).text()
                : "";
        stage.add(Key.AGGREGATE, new Block().putAny(Key.BY, by).putAny(Key.VALUES, values));
        if (by.isEmpty()) {
            stage.filter(count + " > 0");
        } else if (!instance.properties().isOn("Sorted Input")) {
            stage.add(Key.SORT, order);
        }
    }

    private Value output(Port port) {
        Value group = groups.get(port.key());
        return group != null
                ? group
                : add(port.name(), port.is("INPUT") ? last(rows.output(port)) : Formulas.evaluate(port, this));
    }

    private Value add(String wanted, Value value) {
        String name = stage.fresh(wanted);
        values.put(name, Script.of(value));
        return value.as(name);
    }

    private static Value last(Value value) {
        return value.in("LAST_VALUE", value.kind(), value.bound());
    }

    @Override
    public @Nullable Value port(String name) {
        Value group = groups.get(Names.key(name));
        Value ofRow = group == null ? rows.port(name) : null;
        return ofRow == null ? group : last(ofRow);
    }

    @Override
    public Surroundings surroundings() {
        return new Environment(context, instance, stage);
    }

    @Override
    public Scope ofRows(String function) {
        return rows;
    }
}
