package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.error.Wording;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.SelectList;
import io.keyhit.migrate.formula.SqlColumns;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import io.keyhit.profile.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Source Qualifier, with which a pipeline starts. */
final class Qualifier {
    static final String TYPE = "Source Qualifier";

    private static final Pattern OUTER_JOIN = Pattern.compile("(?s)\\s*\\{([^{}]*)}\\s*");

    private final Context context;
    private final Instance instance;
    private final Environment environment;
    private final List<Port> ports;
    private final List<Instance> sources;
    private final Rows rows;
    private final Map<String, Value> values = new HashMap<>();
    private final Stage stage;

    /** {@code ports} are those that are read, in their order. */
    Qualifier(Context context, Instance instance, List<Port> ports) {
        this.context = context;
        this.instance = instance;
        this.environment = new Environment(context, instance, null);
        this.ports = ports;
        this.rows = context.newRows();
        this.sources = Stream.concat(
                        instance.associatedSources().stream()
                                .map(name -> context.mapping().named(Instance.SOURCE, name, instance)),
                        instance.links().stream().map(Instance.Link::from))
                .distinct()
                .toList();
        sources.forEach(source -> context.needs(instance, source));
        Loads.requireNoSql(instance, "Pre SQL", "Post SQL");
        this.stage = Stage.widening(instance.name(), List.of(read()));
    }

    static void translate(Context context, Instance instance) {
        Qualifier qualifier = new Qualifier(context, instance, context.linked(instance));
        context.give(instance, qualifier.stage, qualifier::value);
    }

    Stage stage() {
        return stage;
    }

    Value value(Port port) {
        return stage.column(
                port.name(),
                context.casts().toPort(values.getOrDefault(port.key(), Value.NULL), Form.ofPort(port.field())));
    }

    private Stage read() {
        if (sources.size() == 1 && sources.get(0).isFile()) {
            FileSource file =
                    new FileSource(context, sources.get(0), sources.get(0).ports());
            ports.forEach(port -> values.put(port.key(), file.value(link(port).port())));
            return file.stage();
        } else if (sources.isEmpty()
                || !sources.stream().allMatch(source -> source.type().equals(Instance.SOURCE) && source.isTable())) {
            throw new Refusal("it reads neither one flat file nor tables of a database.");
        }
        sources.forEach(source ->
                context.catalog().define(context.databases().tableOf(source).name(), source.definition()));
        String override = environment.sql("Sql Query");
        return Stage.reading(instance.name(), override.isEmpty() ? generated() : overridden(override), rows);
    }

    private Instance.Link link(Port port) {
        Instance.Link link = instance.linkTo(port);
        if (link == null) {
            throw new Refusal("its port " + port.name() + " has no source field.");
        }
        return link;
    }

    private Form formOf(Instance.Link link) {
        Form form = Form.ofField(link.port().field(), link.from().definition().get("DATABASETYPE"));
        if (link.port().field().get("DATATYPE").matches("n?char") && form.bound() > 1) {
            environment.note("CHAR columns are read without their padding, which PowerCenter may keep.");
        } else if (form.kind() == Kind.BOOLEAN) {
            environment.note(
                    link.port().name() + " is read as 1 or 0, where some of PowerCenter's drivers give T or F.");
        }
        return form;
    }

    private Block generated() {
        String filter = environment.sql("Source Filter");
        int sorted = instance.properties().get("Number Of Sorted Ports").matches("[0-9]{1,4}")
                ? Math.min(ports.size(), Integer.parseInt(instance.properties().get("Number Of Sorted Ports")))
                : 0;
        boolean distinct = instance.properties().isOn("Select Distinct");
        boolean isWhole = SqlText.namesIn(filter).stream().noneMatch(word -> word.matches("order|group|select"));
        if (sources.size() == 1
                && sorted == 0
                && !distinct
                && isWhole
                && !instance.properties().has("User Defined Join")) {
            TableName table = context.databases().tableOf(sources.get(0));
            context.databases().reads(instance, table.name());
            sources.get(0).ports().forEach(field -> rows.columns().reserve(field.name()));
            ports.forEach(port -> values.put(
                    port.key(),
                    formOf(link(port)).of(Quoting.name(link(port).port().name()))));
            Block keys = context.databases().table(instance, table);
            return filter.isEmpty() ? keys : keys.put(Key.WHERE, Script.sql(filter));
        }
        List<String> columns = new ArrayList<>();
        List<String> plain = new ArrayList<>();
        for (Port port : ports) {
            String name = rows.columns().fresh(port.name());
            String column = column(link(port).from(), link(port).port().name());
            columns.add(Names.same(name, link(port).port().name()) ? column : column + " AS " + SqlText.name(name));
            plain.add(column);
            values.put(port.key(), formOf(link(port)).of(name));
        }
        String order = sorted == 0 ? "" : "\nORDER BY " + String.join(", ", plain.subList(0, sorted));
        return context.databases()
                .query(
                        instance,
                        (distinct ? "SELECT DISTINCT\n  " : "SELECT\n  ")
                                + String.join(",\n  ", columns)
                                + fromAndWhere(filter)
                                + order);
    }

    private String column(Instance source, String field) {
        return SqlText.name(context.databases().tableOf(source).name()) + "." + SqlText.name(field);
    }

    /** PowerCenter joins the conditions as text, without brackets. */
    private String fromAndWhere(String filter) {
        List<String> tables = sources.stream()
                .map(source -> context.databases().tableOf(source).sql())
                .toList();
        if (new HashSet<>(tables).size() < tables.size()) {
            throw new Refusal("it joins a table to itself without an SQL override.");
        }
        Matcher outer = OUTER_JOIN.matcher(instance.properties().get("User Defined Join"));
        String from = outer.matches() ? SqlText.rewrite(outer.group(1), environment) : String.join(", ", tables);
        String join = outer.matches()
                ? ""
                : instance.properties().has("User Defined Join") ? environment.sql("User Defined Join") : joinByKeys();
        String where = Stream.of(filter, join).filter(part -> !part.isEmpty()).collect(Collectors.joining("\nAND "));
        return "\nFROM " + from + (where.isEmpty() ? "" : "\nWHERE " + where);
    }

    private String joinByKeys() {
        List<String> terms = new ArrayList<>();
        for (Instance source : sources) {
            for (Port field : source.ports()) {
                sources.stream()
                        .filter(other -> !other.equals(source)
                                && field.field()
                                        .is(
                                                "REFERENCEDTABLE",
                                                other.definition().name()))
                        .forEach(other -> terms.add(column(other, field.field().get("REFERENCEDFIELD")) + " = "
                                + column(source, field.name())));
            }
        }
        if (terms.size() < sources.size() - 1 && !instance.properties().has("Source Filter")) {
            throw new Refusal("nothing tells how its sources are joined.");
        }
        return String.join("\nAND ", terms);
    }

    /** The query's columns fill the linked ports by position. */
    private Block overridden(String sql) {
        if (Stream.of("Source Filter", "User Defined Join").anyMatch(instance.properties()::has)) {
            environment.note("its SQL override stands in the place of its filter and its join, as in PowerCenter.");
        }
        SelectList select = new SelectList(sql);
        List<SelectList.Item> items = select.items();
        if (select.hasStar()) {
            if (items.size() > 1 || sources.size() > 1 || SqlColumns.of(sql).size() > 1) {
                throw new Refusal("its SQL override selects *, so its columns cannot be told.");
            }
            items = sources.get(0).ports().stream()
                    .map(field -> new SelectList.Item(field.name(), field.name(), false, 0))
                    .toList();
        }
        if (items.size() < ports.size()) {
            throw new Refusal("its SQL override has " + Wording.count(items.size(), "column") + " for "
                    + Wording.count(ports.size(), "linked port") + ".");
        }
        Block types = new Block();
        for (int i = 0; i < items.size(); i++) {
            SelectList.Item item = items.get(i);
            String name = Quoting.name(item.name());
            if (item.name().isEmpty() || rows.columns().has(name)) {
                name = rows.columns().fresh(i < ports.size() ? ports.get(i).name() : "unused");
                select.rename(item, name);
            } else {
                rows.columns().reserve(item.name());
            }
            if (i < ports.size()) {
                values.put(ports.get(i).key(), selected(ports.get(i), item, name, types));
            }
        }
        context.catalog().suppose(sql);
        return context.databases().query(instance, select.query()).putAny(Key.TYPES, types);
    }

    private Value selected(Port port, SelectList.Item item, String name, Block types) {
        Instance.Link link = instance.linkTo(port);
        if (link != null && Names.same(item.column(), link.port().name())) {
            return formOf(link).of(name);
        }
        if (!Names.same(item.name(), port.name()) && instance.findPort(item.name()) != null) {
            environment.note("its SQL override fills " + port.name() + " with " + item.name()
                    + ", since columns go by position.");
        }
        Kind kind = Form.ofPort(port.field()).kind();
        kind = kind.isNumber() ? Kind.DOUBLE : kind;
        types.put(name.startsWith("\"") ? item.name() : name, kind.typeName());
        return new Value(name, kind, Value.UNBOUNDED);
    }
}
