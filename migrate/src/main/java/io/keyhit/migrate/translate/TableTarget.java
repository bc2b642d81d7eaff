package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A relational target. Each kind of change that its rows are flagged for is a target of the job. */
final class TableTarget {
    private static final Pattern OVERRIDE =
            Pattern.compile("(?is)UPDATE\\s+(\\S+)\\s+SET\\s+(.*?)\\s+WHERE\\s+(.*?)[\\s;]*");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)\\s*(?:\\w+\\.)*(\\w+)\\s*=\\s*:TU\\.(\\w+)\\s*");

    /** One of the job's targets, with what it does to the table. */
    record Load(Instance target, Change change, Delivery delivery) {}

    private final Context context;
    private final Instance target;
    private final Properties settings;
    private final Inputs inputs;
    private final List<Port> linked;
    private final List<Load> loads = new ArrayList<>();

    private TableTarget(Context context, Instance target) {
        this.context = context;
        this.target = target;
        this.settings = target.properties();
        this.inputs = new Inputs(context, target, target.ports());
        this.linked = target.ports().stream()
                .filter(port -> target.linkTo(port) != null)
                .toList();
    }

    static List<Load> translate(Context context, Instance target) {
        context.catalog().define(context.databases().tableOf(target).name(), target.definition());
        TableTarget table = new TableTarget(context, target);
        table.inputs.stage().rows().changes().stream().sorted().forEach(table::add);
        return table.loads;
    }

    private void add(Change change) {
        List<Port> keys = linked.stream()
                .filter(port -> port.field().get("KEYTYPE").contains("PRIMARY"))
                .toList();
        if ((change == Change.INSERT && !settings.isOff("Insert"))
                || (change == Change.UPDATE && settings.isOn("Update as Insert"))) {
            add(change, "append", List.of(), linked);
        } else if (change == Change.UPDATE
                && (settings.isOn("Update else Insert") || !settings.isOff("Update as Update"))) {
            update(keys);
        } else if (change == Change.DELETE && !settings.isOff("Delete")) {
            add(change, "delete", required(keys), keys);
        } else if (change != Change.REJECT) {
            context.note(
                    target,
                    "rows that are flagged " + change.constant()
                            + " are dropped, since the session does not allow them.");
        }
    }

    private void update(List<Port> primaryKey) {
        boolean inserts = settings.isOn("Update else Insert");
        if (!settings.has("Update Override")) {
            if (inserts || linked.size() > required(primaryKey).size()) {
                add(Change.UPDATE, inserts ? "upsert" : "update", required(primaryKey), linked);
            } else {
                context.note(target, "its updates are left out, since only its keys are linked.");
            }
            return;
        }
        Matcher override = OVERRIDE.matcher(settings.get("Update Override"));
        if (!override.matches()
                || !Names.same(
                        SqlText.lastName(override.group(1)),
                        context.databases().tableOf(target).name())) {
            throw unplain();
        }
        List<Port> keys = assigned(override.group(3), "(?i)\\s+AND\\s+");
        List<Port> written = Stream.concat(keys.stream(), assigned(override.group(2), ",").stream())
                .distinct()
                .toList();
        if (written.size() == keys.size() || (inserts && !written.containsAll(linked))) {
            throw unplain();
        }
        add(Change.UPDATE, inserts ? "upsert" : "update", keys, written);
    }

    private List<Port> assigned(String clause, String separator) {
        List<Port> ports = new ArrayList<>();
        for (String part : clause.split(separator, -1)) {
            Matcher assignment = ASSIGNMENT.matcher(part);
            if (!assignment.matches() || !Names.same(assignment.group(1), assignment.group(2))) {
                throw unplain();
            }
            ports.add(target.port(assignment.group(1)));
        }
        return ports;
    }

    private static Refusal unplain() {
        return new Refusal(
                "its Update Override does more than set columns from their ports, in the rows whose columns equal their ports.");
    }

    private static List<Port> required(List<Port> keys) {
        if (keys.isEmpty()) {
            throw new Refusal("rows may be flagged for update or delete, but no primary key of it is linked.");
        }
        return keys;
    }

    private void add(Change change, String mode, List<Port> keys, List<Port> fields) {
        Map<String, Value> values = new LinkedHashMap<>();
        for (Port field : fields) {
            values.put(
                    field.name(),
                    context.casts()
                            .toColumn(
                                    inputs.arriving(field),
                                    Form.ofField(
                                            field.field(), target.definition().get("DATABASETYPE"))));
        }
        Block location = context.databases()
                .table(target, context.databases().tableOf(target))
                .put(Key.MODE, mode)
                .putAny(Key.KEYS, keys.stream().map(Port::name).toList());
        if (mode.equals("update")) {
            location.put(Key.ON_MISSING, "skip");
        }
        Stage stage = Routing.flaggedFor(change, inputs.stage());
        loads.add(new Load(
                target,
                mode.equals("append") ? Change.INSERT : change,
                new Delivery(stage, location, Fields.fill(stage, values))));
    }
}
