package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A Union: the first group's rows go on, and each other group is a table whose rows follow. */
final class Union {
    private Union() {}

    static void translate(Context context, Instance union) {
        Map<String, List<Port>> groups = union.ports("INPUT").stream()
                .collect(Collectors.groupingBy(Port::group, LinkedHashMap::new, Collectors.toList()));
        List<List<Port>> fed = groups.values().stream()
                .filter(ports -> ports.stream().anyMatch(port -> union.linkTo(port) != null))
                .toList();
        List<Port> outputs = union.ports("OUTPUT");
        if (fed.isEmpty() || fed.stream().anyMatch(ports -> ports.size() != outputs.size())) {
            throw new Refusal("it has no rows, or its groups differ in their ports.");
        }
        List<Inputs> inputs = fed.stream()
                .map(ports -> new Inputs(context, union, ports).unflagged())
                .toList();
        Rows rows = inputs.get(0).stage().rows();
        Stage stage = inputs.get(0).stage().then(rows.held(rows.columns()));
        List<List<String>> returned =
                fed.stream().<List<String>>map(ports -> new ArrayList<>()).toList();
        Set<String> used = new HashSet<>();
        context.give(union, stage, output -> {
            Value value = inputs.get(0).value(feeding(output, fed.get(0), union));
            if (!used.add(value.text())) {
                value = stage.derive(stage.fresh(output.name()), value);
            }
            for (int i = 1; i < fed.size(); i++) {
                Value other = inputs.get(i).value(feeding(output, fed.get(i), union));
                returned.get(i).add(Delivery.named(other.text(), value.text()));
                value = value.orElse(other).as(value.text());
            }
            return value;
        });
        for (int i = 1; i < fed.size(); i++) {
            stage.add(Block.of(Key.UNION, inputs.get(i).asTableBeside(inputs.get(0)))
                    .put(Key.RETURN, returned.get(i)));
        }
    }

    /** The port of a group that fills an output: the one that the export names, or else the one in its position. */
    private static Port feeding(Port output, List<Port> group, Instance union) {
        return union.definition().all("FIELDDEPENDENCY").stream()
                .filter(dependency -> dependency.is("OUTPUTFIELD", output.name()))
                .map(dependency -> union.port(dependency.get("INPUTFIELD")))
                .filter(group::contains)
                .findFirst()
                .orElseGet(() -> group.get(Math.max(0, union.ports("OUTPUT").indexOf(output))));
    }
}
