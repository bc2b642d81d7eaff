package io.keyhit.migrate.translate;

import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Outcomes;
import io.keyhit.migrate.formula.Rewriter;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The transformations that hand rows on as they are: Filter, Router, Update Strategy, and the two ends of a mapplet. */
final class Routing {
    private Routing() {}

    static void passThrough(Context context, Instance end) {
        Inputs inputs = new Inputs(context, end, end.ports());
        context.give(end, inputs.stage(), inputs::value);
    }

    static void filter(Context context, Instance filter) {
        Inputs inputs = new Inputs(context, filter);
        String condition = inputs.condition(filter.properties().get("Filter Condition"));
        context.give(filter, inputs.stage().then(inputs.stage().rows()).filter(condition), inputs::value);
    }

    static void router(Context context, Instance router) {
        Inputs inputs = new Inputs(context, router);
        List<Element> groups = router.definition().all("GROUP");
        for (Element group : groups) {
            List<Port> ports = context.linked(router).stream()
                    .filter(port -> group.is("NAME", port.group()))
                    .toList();
            if (!ports.isEmpty()) {
                Stage stage = inputs.stage()
                        .then(router.name() + "." + group.name(), inputs.stage().rows())
                        .filter(
                                group.is("TYPE", "OUTPUT")
                                        ? inputs.condition(group.get("EXPRESSION"))
                                        : noneOf(groups, inputs));
                ports.forEach(port -> context.give(
                        router,
                        port,
                        stage,
                        inputs.value(router.port(port.field().get("REF_FIELD")))));
            }
        }
    }

    /** A condition that is NULL is not met, so NOT would not do. */
    private static String noneOf(List<Element> groups, Inputs inputs) {
        List<String> conditions = groups.stream()
                .filter(group -> group.is("TYPE", "OUTPUT"))
                .map(group -> "(" + inputs.condition(group.get("EXPRESSION")) + ")")
                .toList();
        return conditions.isEmpty() ? "TRUE" : "IIF(" + String.join(" OR ", conditions) + ", FALSE, TRUE)";
    }

    static void updateStrategy(Context context, Instance strategy) {
        Inputs inputs = new Inputs(context, strategy);
        Rows rows = inputs.stage().rows();
        if (!context.isDataDriven()) {
            context.note(
                    strategy,
                    "it has no effect, since the session treats all rows as "
                            + context.mapping().session().get("Treat source rows as") + ".");
            context.give(strategy, inputs.stage(), inputs::value);
            return;
        }
        Value flag = Rewriter.rewrite(strategy.properties().get("Update Strategy Expression", "0"), inputs);
        Set<Change> changes = changesOf(flag);
        String column = changes.size() == 1
                ? changes.iterator().next().constant()
                : inputs.stage()
                        .column("row_type", context.casts().toKind(flag, new Form(Kind.INTEGER, 10, 0)))
                        .text();
        Stage stage = inputs.stage().then(rows.flagged(changes, column));
        if (changes.contains(Change.REJECT)) {
            context.note(strategy, "rows that it flags DD_REJECT count as dropped, and are not in the rejects file.");
            if (strategy.properties().isOff("Forward Rejected Rows")) {
                stage.filter("DECODE(" + column + ", DD_REJECT, FALSE, TRUE)");
            }
        }
        context.give(strategy, stage, inputs::value);
    }

    /** Any value but the four codes means insert. */
    private static Set<Change> changesOf(Value flag) {
        Set<Change> changes = EnumSet.noneOf(Change.class);
        for (String outcome : Outcomes.of(flag.text())) {
            switch (outcome) {
                case "DD_INSERT", "0", "NULL", "FALSE" -> changes.add(Change.INSERT);
                case "DD_UPDATE", "1", "TRUE" -> changes.add(Change.UPDATE);
                case "DD_DELETE", "2" -> changes.add(Change.DELETE);
                case "DD_REJECT", "3" -> changes.add(Change.REJECT);
                default -> changes.addAll(EnumSet.allOf(Change.class));
            }
        }
        return changes;
    }

    /** A stage with those of the rows that are flagged for the change. */
    static Stage flaggedFor(Change change, Stage stage) {
        Rows rows = stage.rows();
        String others = rows.changes().stream()
                .filter(other -> other != change)
                .map(Change::constant)
                .collect(Collectors.joining(", "));
        String condition = change == Change.INSERT
                ? "NOT IN(COALESCE(" + rows.flag() + ", DD_INSERT), " + others + ")"
                : rows.flag() + " = " + change.constant();
        return stage.then(rows)
                .filter(!rows.changes().contains(change) ? "FALSE" : others.isEmpty() ? "TRUE" : condition);
    }
}
