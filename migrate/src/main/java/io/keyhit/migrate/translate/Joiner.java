package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.JobDraft;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** A Joiner: one side goes on, and looks up all its matches in the other. */
final class Joiner {
    private Joiner() {}

    static void translate(Context context, Instance joiner) {
        String type = joiner.properties().get("Join Type", "Normal Join").toLowerCase(Locale.ROOT);
        if (!type.matches("(normal|(master|detail|full) outer)( join)?")) {
            throw new Refusal("its Join Type is " + type + ", which Keyhit does not know.");
        }
        // A detail outer join is the one that keeps every master row.
        Predicate<Port> isReference = port -> port.is("MASTER") != type.startsWith("detail");
        Inputs reference = side(context, joiner, isReference);
        Inputs incoming = side(context, joiner, isReference.negate());
        List<Term> terms = Term.parse(joiner, "Join Condition", isReference);
        Rows rows = incoming.stage().rows();
        Stage stage = incoming.stage().then(rows);
        Stage end = type.startsWith("full") ? stage.then(rows.held(rows.columns())) : stage;

        List<String> returned = new ArrayList<>();
        context.give(joiner, end, port -> {
            if (!isReference.test(port)) {
                return incoming.value(port);
            }
            String name = stage.fresh(port.name());
            returned.add(Delivery.named(reference.value(port).text(), name));
            return reference.value(port).as(name);
        });
        Block lookup =
                matching(terms, reference, incoming).put(Key.RETURN, returned).put(Key.ON_MULTIPLE, "all");
        stage.lookUp(context.job()
                .lookup(joiner.name(), type.startsWith("normal") ? lookup.put(Key.ON_MISS, "drop") : lookup));
        if (type.startsWith("full")) {
            if (returned.isEmpty()) {
                throw new Refusal("it is a full outer join that gives no port of its master.");
            }
            end.add(Block.of(Key.UNION, unmatched(terms, reference, incoming)).put(Key.RETURN, returned));
        } else if (type.startsWith("detail")) {
            context.note(joiner, "its rows come in the order of the master.");
        }
    }

    private static Inputs side(Context context, Instance joiner, Predicate<Port> isOfSide) {
        return new Inputs(
                        context,
                        joiner,
                        joiner.ports("INPUT").stream().filter(isOfSide).toList())
                .unflagged();
    }

    private static Block matching(List<Term> terms, Inputs reference, Inputs incoming) {
        Context context = reference.context();
        List<Script> match = terms.stream()
                .map(term -> term.between(
                        reference.value(term.reference()), incoming.value(term.incoming()), context.casts()))
                .toList();
        Block lookup = reference.asTableBeside(incoming).put(Key.MATCH, match).put(Key.TRIM, false);
        return reference.instance().properties().isOff("Case Sensitive String Comparison")
                ? lookup.put(Key.IGNORE_CASE, true)
                : lookup;
    }

    /** The master's rows that no detail row matches. */
    private static Block unmatched(List<Term> terms, Inputs master, Inputs detail) {
        JobDraft job = master.context().job();
        List<Term> reversed = terms.stream().map(Term::reversed).toList();
        Stage stage = master.stage().then(master.stage().rows());
        String found = stage.fresh("has_detail");
        Block lookup = matching(reversed, detail, master)
                .put(Key.RETURN, List.of())
                .put(Key.FOUND, found)
                .put(Key.ON_MULTIPLE, "any");
        stage.lookUp(job.lookup(master.instance().name() + "_detail", lookup));
        return job.asTable(stage.filter("NOT " + found));
    }
}
