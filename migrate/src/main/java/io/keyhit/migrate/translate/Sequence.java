package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Outcomes;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import io.keyhit.profile.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A Sequence Generator. A job keeps no counter, so it goes on from the highest number in the tables that it fills. */
record Sequence(Context context, Instance instance) {
    static final String TYPE = "Sequence";

    /** A port of a transformation or a target. */
    private record End(Instance instance, Port port) {}

    /** Whether an instance has no rows of its own: a sequence, or an Expression that only one feeds. */
    static boolean isRowless(Instance instance) {
        return instance.type().equals(TYPE)
                || (instance.type().equals(Formulas.TYPE)
                        && !instance.links().isEmpty()
                        && instance.links().stream()
                                .allMatch(link -> link.from().type().equals(TYPE)));
    }

    /** Numbers the rows of a stage, in which {@code user} takes the values at {@code port}. */
    Value number(Instance user, Port port, Stage stage) {
        List<String> users = readers(new End(instance, instance.port("NEXTVAL"))).stream()
                .map(end -> groupOf(end.instance(), end.port()))
                .distinct()
                .toList();
        int turn = users.indexOf(groupOf(user, port));
        if (turn < 0) {
            throw new Refusal(user.name() + " reads its CURRVAL without its NEXTVAL.").in(instance.name());
        } else if (users.size() > 1) {
            context.note(
                    instance,
                    "its " + users.size()
                            + " users take its numbers in turns, not in blocks. They are unique, with gaps.");
        }
        long increment = setting("Increment By", 1);
        boolean cycles =
                instance.properties().isOn("Cycle") && setting("End Value", Long.MAX_VALUE) < Integer.MAX_VALUE;
        if (increment < 1 || (cycles && (increment > 1 || users.size() > 1))) {
            throw new Refusal("it counts down, or cycles in steps or for several users.").in(instance.name());
        }
        String after = after(stage, cycles);
        Value number = new Value(stage.fresh(port.name()), Kind.INTEGER, 0);
        if (!cycles && increment == 1 && users.size() == 1) {
            stage.add(Key.SEQUENCE, Block.of(Key.COLUMN, number.text()).put(Key.AFTER, Script.of(after)));
            return number;
        }
        stage.add(Key.SEQUENCE, number.text());
        long start = setting("Start Value", 0);
        return stage.derive(
                number.text(),
                number.as(
                        cycles
                                ? start + " + MOD(" + after + " + " + number + " - " + start + ", "
                                        + (setting("End Value", 0) - start + 1) + ")"
                                : after + " + " + (1 + turn * increment) + " + (" + number + " - 1) * "
                                        + increment * users.size()));
    }

    Value valueOf(Port output, Value number) {
        return Names.same(output.name(), "CURRVAL")
                ? number.as("(" + number + " + " + setting("Increment By", 1) + ")")
                : number;
    }

    private static String groupOf(Instance user, Port port) {
        return user.type() + ":" + user.name() + ":" + port.group() + ":" + port.is("MASTER");
    }

    private long setting(String name, long absent) {
        String written = instance.properties().get(name, Long.toString(absent));
        try {
            return Long.parseLong(written);
        } catch (NumberFormatException e) {
            throw new Refusal("its " + name + " is " + written + ", which is not a whole number.").in(instance.name());
        }
    }

    /** The expression for the number before the first. */
    private String after(Stage stage, boolean cycles) {
        Block declaration = Block.of(Key.TYPE, "integer")
                .put(Key.DEFAULT, setting("Current Value", 1))
                .about("The sequence's current value");
        String first = context.job().parameter("sequence " + instance.name(), instance.name(), declaration);
        String before = "$$" + first + " - 1";
        if (instance.properties().isOn("Reset")) {
            return before;
        }
        List<End> filled = cycles ? List.of() : filledColumns();
        if (filled.isEmpty()) {
            context.note(instance, "the job does not save its value, so each run starts from -p " + first + ".");
            return before;
        }
        String lookup = context.sharedLookup(instance, instance.name() + "_highest", () -> highestOf(filled));
        stage.uses(lookup);
        context.note(
                instance,
                "the job does not save its value. It starts from -p " + first + ", or after the highest "
                        + filled.get(0).port().name() + " that is loaded, whichever is more.");
        return "GREATEST(" + before + ", COALESCE(:LKP." + lookup + "(), 0))";
    }

    private Block highestOf(List<End> filled) {
        Databases databases = context.databases();
        End first = filled.get(0);
        String connection = databases.connectionOf(first.instance());
        List<String> queries = filled.stream()
                .filter(end -> databases.connectionOf(end.instance()).equals(connection))
                .map(end -> "SELECT MAX(" + SqlText.name(end.port().name()) + ") AS highest FROM "
                        + databases.tableOf(end.instance()).sql())
                .distinct()
                .toList();
        TableName table = databases.tableOf(first.instance());
        // A schema is a parameter, which a query cannot have.
        boolean isQuery = table.owner().isEmpty() || queries.size() > 1;
        String column = isQuery ? "highest" : Quoting.name(first.port().name());
        Block source = isQuery
                ? Block.of(Key.CONNECTION, context.job().connection(connection))
                        .put(Key.QUERY, Script.sql(String.join("\nUNION ALL ", queries)))
                        .put(Key.TYPES, Block.of(column, "number"))
                : databases.table(first.instance(), table).put(Key.RETURN, List.of(column));
        return source.put(Key.MATCH, Script.of("TRUE"))
                .put(Key.ORDER_BY, column + " DESC")
                .put(Key.NULL_ORDER, "low");
    }

    /** The numeric columns of tables that get the numbers as they are. */
    private List<End> filledColumns() {
        List<End> outputs = new ArrayList<>(List.of(new End(instance, instance.port("NEXTVAL"))));
        Set<End> seen = new HashSet<>(outputs);
        List<End> filled = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            End from = outputs.get(i);
            from.instance().ports().stream()
                    .filter(port -> handsOn(from, port))
                    .map(port -> new End(from.instance(), port))
                    .filter(seen::add)
                    .forEach(outputs::add);
            readers(from).stream().filter(seen::add).forEach(outputs::add);
            if (from.instance().type().equals(Instance.TARGET)
                    && from.instance().isTable()
                    && Form.ofField(from.port().field(), "").kind().isNumber()) {
                filled.add(from);
            }
        }
        return filled;
    }

    /** Whether a port of the same transformation may have the value of {@code from}. */
    private static boolean handsOn(End from, Port port) {
        Set<String> outcomes = Outcomes.of(port.expression());
        return port.field().is("REF_FIELD", from.port().name())
                || outcomes.contains(from.port().name().toUpperCase(Locale.ROOT))
                || from.instance().definition().all("FIELDDEPENDENCY").stream()
                        .anyMatch(pair ->
                                pair.is("INPUTFIELD", from.port().name()) && pair.is("OUTPUTFIELD", port.name()));
    }

    private List<End> readers(End output) {
        Instance.Link link = new Instance.Link(output.instance(), output.port());
        return context.mapping().instances().stream()
                .flatMap(reader -> reader.ports().stream()
                        .filter(port -> link.equals(reader.linkTo(port)))
                        .map(port -> new End(reader, port)))
                .toList();
    }
}
