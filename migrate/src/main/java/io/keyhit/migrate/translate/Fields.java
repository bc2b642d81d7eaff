package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Fills a target's fields. */
final class Fields {
    private Fields() {}

    /** The column for each field. One that is computed takes its field's name, unless another field needs that. */
    static Map<String, String> fill(Stage stage, Map<String, Value> values) {
        Map<String, Integer> readers = new HashMap<>();
        values.values()
                .forEach(value -> SqlText.namesIn(value.text()).forEach(name -> readers.merge(name, 1, Integer::sum)));
        Set<String> fields = values.keySet().stream().map(Names::key).collect(Collectors.toSet());
        Map<String, String> columns = new LinkedHashMap<>();
        values.forEach((field, value) -> {
            int others = readers.getOrDefault(Names.key(field), 0)
                    - (SqlText.namesIn(value.text()).contains(Names.key(field)) ? 1 : 0);
            String name = field;
            if (stage.rows().columns().has(value.text())) {
                name = value.text();
            } else {
                boolean isFree = others == 0 && Namespace.plain(field).equals(field);
                while (!isFree && fields.contains(Names.key(name))) {
                    name = stage.fresh(field);
                }
                stage.derive(stage.rows().columns().reserve(name), value);
            }
            columns.put(field, name);
        });
        return columns;
    }
}
