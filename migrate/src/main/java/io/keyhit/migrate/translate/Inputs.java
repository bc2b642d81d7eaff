package io.keyhit.migrate.translate;

import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Rewriter;
import io.keyhit.migrate.formula.Scope;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One group of a transformation's input ports, as columns of the wide row in which their branches meet. */
final class Inputs implements Scope {
    private final Context context;
    private final Instance instance;
    private final List<Port> ports;
    private final Stage stage;
    private final Map<String, Value> values = new HashMap<>();
    private final Map<Instance, Value> numbers = new HashMap<>();
    private final Map<Instance, Formulas> rowless = new HashMap<>();

    private Inputs(Context context, Instance instance, List<Port> ports, Stage stage) {
        this.context = context;
        this.instance = instance;
        this.ports = ports;
        this.stage = stage;
    }

    Inputs(Context context, Instance instance, List<Port> ports) {
        this(context, instance, ports, meeting(context, instance, ports));
    }

    Inputs(Context context, Instance instance) {
        this(context, instance, instance.ports("INPUT"));
    }

    private static Stage meeting(Context context, Instance instance, List<Port> ports) {
        List<Stage> parents = ports.stream()
                .flatMap(port -> Stream.ofNullable(instance.linkTo(port)))
                .filter(link -> !Sequence.isRowless(link.from()))
                .map(link -> context.outlet(link).stage())
                .distinct()
                .toList();
        if (parents.isEmpty()) {
            throw new Refusal("no source's rows reach its inputs.");
        }
        return Stage.widening(instance.name(), parents);
    }

    Context context() {
        return context;
    }

    Instance instance() {
        return instance;
    }

    Stage stage() {
        return stage;
    }

    /** What reaches a port, before any conversion. */
    Value arriving(Port port) {
        Instance.Link link = instance.linkTo(port);
        if (link == null) {
            return Value.NULL;
        } else if (link.from().type().equals(Sequence.TYPE)) {
            Sequence sequence = new Sequence(context, link.from());
            return sequence.valueOf(
                    link.port(), numbers.computeIfAbsent(link.from(), key -> sequence.number(instance, port, stage)));
        } else if (Sequence.isRowless(link.from())) {
            return rowless.computeIfAbsent(
                            link.from(), from -> new Formulas(new Inputs(context, from, from.ports("INPUT"), stage)))
                    .output(link.port());
        }
        return context.outlet(link).value();
    }

    /** The column that has a port's value, in its type and with its default for NULL. */
    Value value(Port port) {
        Value value = values.get(port.key());
        if (value == null) {
            Form form = Form.ofPort(port.field());
            value = context.casts().toPort(arriving(port), form);
            if (!port.defaultValue().isEmpty()) {
                value = value.orElse(context.casts()
                        .toPort(Rewriter.rewrite(port.defaultValue(), new Constants(surroundings())), form));
            }
            value = stage.column(port.name(), value);
            values.put(port.key(), value);
        }
        return value;
    }

    @Override
    public @Nullable Value port(String name) {
        Port port = instance.findPort(name);
        return port != null && ports.contains(port) ? value(port) : null;
    }

    @Override
    public Environment surroundings() {
        return new Environment(context, instance, stage);
    }

    String condition(String expression) {
        return Rewriter.condition(expression, this);
    }

    /** These rows as a table that the job reads beside those of {@code main}. */
    Block asTableBeside(Inputs main) {
        if (stage.table().equals(main.stage.table())) {
            context.note(
                    instance,
                    "its inputs have one source, which the job reads once for each. It must give the same rows in the same order.");
        }
        return context.job().asTable(stage);
    }

    /** For a transformation in which PowerCenter gives the flags of an Update Strategy meanings of its own. */
    Inputs unflagged() {
        if (!stage.rows().changes().equals(context.newRows().changes())) {
            throw new Refusal("it follows an Update Strategy, whose flags a job cannot take through it.");
        }
        return this;
    }

    /** The scope of an expression that can name no port. */
    record Constants(Scope.Surroundings surroundings) implements Scope {
        @Override
        public @Nullable Value port(String name) {
            return null;
        }
    }
}
