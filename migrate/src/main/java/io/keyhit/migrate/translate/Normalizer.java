package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.List;
import java.util.stream.Collectors;

/** A Normalizer in a pipeline: a row for each occurrence of its repeated fields. */
final class Normalizer {
    private Normalizer() {}

    static void translate(Context context, Instance normalizer) {
        List<Element> fields = normalizer.definition().all("SOURCEFIELD");
        if (fields.stream()
                .anyMatch(field -> field.first("SOURCEFIELD").exists() || field.is("FIELDTYPE", "GRPITEM"))) {
            throw new Refusal("it has records within records.");
        }
        Inputs inputs = new Inputs(context, normalizer).unflagged();
        int times = Math.max(
                1,
                fields.stream().mapToInt(field -> field.count("OCCURS")).max().orElse(1));
        Stage stage = inputs.stage().then(inputs.stage().rows());
        Value occurrence = new Value(stage.fresh("occurrence"), Kind.INTEGER, 0);
        stage.add(Key.REPEAT, Block.of(Key.COLUMN, occurrence.text()).put(Key.TIMES, times));
        context.give(normalizer, stage, port -> {
            List<Port> sources = normalizer.ports("INPUT").stream()
                    .filter(input ->
                            input.field().is("REF_SOURCE_FIELD", port.field().get("REF_SOURCE_FIELD")))
                    .toList();
            if (port.is("GENERATED KEY") || sources.isEmpty()) {
                throw new Refusal("the export does not tell the values of its port " + port.name() + ".");
            } else if (port.is("GENERATED COLUMN ID")) {
                return sources.size() == times
                        ? occurrence
                        : stage.column(
                                port.name(),
                                occurrence.as(
                                        "IIF(" + occurrence + " <= " + sources.size() + ", " + occurrence + ", 0)"));
            }
            List<Value> values = sources.stream().map(inputs::value).toList();
            String choice = values.stream()
                    .map(Value::text)
                    .collect(Collectors.joining(", ", "CHOOSE(" + occurrence + ", ", ")"));
            return values.size() == 1
                    ? values.get(0)
                    : stage.column(
                            port.name(),
                            values.stream().reduce(Value::orElse).orElseThrow().as(choice));
        });
    }
}
