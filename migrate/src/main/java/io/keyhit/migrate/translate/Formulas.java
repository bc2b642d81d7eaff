package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Rewriter;
import io.keyhit.migrate.formula.Scope;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The variable and output ports of an Expression, an Aggregator or a Rank. */
final class Formulas implements Scope {
    static final String TYPE = "Expression";

    private static final Pattern CAN_FAIL = Pattern.compile(
            "(?i)/|%|\\b(ERROR|TO_DATE|TO_INTEGER|TO_BIGINT|MOD|SQRT|LN|LOG|SET_DATE_PART|MAKE_DATE_TIME)\\s*\\(");
    private static final Pattern CHOSEN_TALLY = Pattern.compile("(?is)\\b(IIF|DECODE)\\b.*SET(MAX|MIN|COUNT)VARIABLE");

    private final Inputs inputs;
    private final Map<String, Value> variables = new HashMap<>();
    private final Set<String> tallied = new HashSet<>();

    /** Computes the variables from top to bottom. Until its turn, each has its value of the row before. */
    Formulas(Inputs inputs) {
        this.inputs = inputs;
        List<Port> ports =
                inputs.instance().ports().stream().filter(Port::isVariable).toList();
        List<String> columns =
                ports.stream().map(port -> inputs.stage().fresh(port.name())).toList();
        for (int i = 0; i < ports.size(); i++) {
            Form form = Form.ofPort(ports.get(i).field());
            String first =
                    form.kind() == Kind.TEXT ? "''" : form.kind() == Kind.TIME ? "MAKE_DATE_TIME(1, 1, 1, 0)" : "0";
            Kind kind = form.kind() == Kind.DECIMAL ? Kind.DOUBLE : form.kind();
            variables.put(ports.get(i).key(), form.of(columns.get(i)).in("PREVIOUS", kind, form.bound(), first));
        }
        for (int i = 0; i < ports.size(); i++) {
            variables.put(ports.get(i).key(), inputs.stage().derive(columns.get(i), evaluate(ports.get(i), this)));
        }
    }

    static void translate(Context context, Instance expression) {
        if (!Sequence.isRowless(expression)) {
            Inputs inputs = new Inputs(context, expression);
            context.give(expression, inputs.stage(), new Formulas(inputs)::output);
        } else if (context.mapping().instances().stream()
                        .filter(reader -> reader.links().stream()
                                .anyMatch(link -> link.from().equals(expression)))
                        .count()
                > 1) {
            throw new Refusal("only a sequence feeds it, and several transformations read it.");
        }
    }

    /** The column of an output port. */
    Value output(Port port) {
        return port.is("INPUT") ? inputs.value(port) : inputs.stage().column(port.name(), evaluate(port, this));
    }

    static Value evaluate(Port port, Scope scope) {
        if (CHOSEN_TALLY.matcher(port.expression()).find()) {
            throw new Refusal(port.name() + " changes a mapping variable for some rows only.");
        }
        Value value = scope.surroundings()
                .casts()
                .toPort(Rewriter.rewrite(port.expression(), scope), Form.ofPort(port.field()));
        if (!port.isVariable()
                && !port.defaultValue().matches("(?is)|ERROR\\s*\\(.*")
                && CAN_FAIL.matcher(value.text()).find()) {
            throw new Refusal(
                    port.name() + " has a default for errors, and a job cannot go on with a row that has one.");
        }
        return value;
    }

    @Override
    public @Nullable Value port(String name) {
        Value variable = variables.get(Names.key(name));
        return variable != null ? variable : inputs.port(name);
    }

    @Override
    public Surroundings surroundings() {
        return inputs.surroundings();
    }

    @Override
    public Value running(String name, Value first, UnaryOperator<String> next) {
        if (!tallied.add(Names.key(name))) {
            throw new Refusal("it changes $$" + name + " more than once.");
        }
        String column = inputs.stage().fresh(name);
        return inputs.stage().derive(column, first.as(next.apply("PREVIOUS(" + column + ", " + first + ")")));
    }
}
