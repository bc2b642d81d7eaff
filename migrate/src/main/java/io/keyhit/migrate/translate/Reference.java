package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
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
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a Lookup reads: a table, an SQL override, a flat file or a Source Qualifier. */
final class Reference {
    private final Context context;
    private final Instance lookup;
    private final Map<String, Value> values = new HashMap<>();
    private final Stage stage;
    private boolean isOrdered;

    /**
     * @param needed the ports that the job reads
     * @param cached the ports that PowerCenter's cache has: the other outputs, and then those of the condition
     * @param wanted further ports, which are read if the reference has them
     */
    Reference(Context context, Instance lookup, Set<Port> needed, List<Port> cached, List<Port> wanted) {
        this.context = context;
        this.lookup = lookup;
        Set<Port> all = new LinkedHashSet<>(needed);
        all.addAll(wanted);
        if (isFile()) {
            FileSource file = new FileSource(context, lookup, lookup.ports("LOOKUP"));
            all.forEach(port -> values.put(port.key(), file.value(port)));
            this.stage = file.stage();
        } else if (lookup.properties().is("Source Type", Qualifier.TYPE)) {
            this.stage = pipeline(all);
        } else if (lookup.properties().get("Source Type", "Database").equalsIgnoreCase("Database")) {
            this.stage = database(needed, cached, all);
        } else {
            throw new Refusal("its Source Type is " + lookup.properties().get("Source Type") + ".");
        }
    }

    boolean isFile() {
        return lookup.properties().is("Source Type", "Flat File");
    }

    /** Whether an SQL override gives the order of the matches. */
    boolean isOrdered() {
        return isOrdered;
    }

    boolean has(Port port) {
        return values.containsKey(port.key());
    }

    Value value(Port port) {
        Value value = values.get(port.key());
        if (value == null) {
            throw new Refusal("its SQL override has no column for its port " + port.name() + ".");
        }
        return value;
    }

    Block keys() {
        return context.job().asTable(stage);
    }

    private Stage pipeline(Set<Port> ports) {
        Instance source =
                context.mapping().named(Qualifier.TYPE, lookup.properties().get("Lookup table name"), lookup);
        context.needs(lookup, source);
        Qualifier qualifier = new Qualifier(context, source, source.ports());
        for (Port port : ports) {
            Value value = context.casts().toPort(qualifier.value(source.port(port.name())), Form.ofPort(port.field()));
            values.put(port.key(), qualifier.stage().column(port.name(), value));
        }
        return qualifier.stage();
    }

    private Stage database(Set<Port> needed, List<Port> cached, Set<Port> all) {
        Environment environment = new Environment(context, lookup, null);
        String override = environment.sql("Lookup Sql Override");
        Block keys = new Block();
        Stage read = Stage.reading(lookup.name(), keys, context.newRows());
        if (override.isEmpty()) {
            keys.putAll(table(environment.sql("Lookup Source Filter"), all));
        } else {
            if (lookup.properties().has("Lookup Source Filter")) {
                environment.note("its source filter is left out, since PowerCenter ignores it beside an SQL override.");
            }
            keys.putAll(query(override, needed, cached, all));
        }
        for (Port port : all) {
            if (has(port)) {
                Value typed = context.casts().toPort(value(port), Form.ofPort(port.field()));
                values.put(
                        port.key(),
                        typed.text().equals(value(port).text())
                                ? typed
                                : read.derive(value(port).text(), typed));
            }
        }
        return read;
    }

    private Block table(String filter, Set<Port> ports) {
        TableName table = TableName.of("", lookup.properties().get("Lookup table name"));
        lookup.ports("LOOKUP")
                .forEach(port -> context.catalog().suppose(table.name(), port.name(), Form.ofField(port.field(), "")));
        ports.forEach(port ->
                values.put(port.key(), formOf(table.name(), port.name(), port).of(Quoting.name(port.name()))));
        Block keys = context.databases().table(lookup, table);
        if (Loads.empties(context, context.databases().connectionOf(lookup), table)) {
            context.note(lookup, "it reads no rows, since the session empties " + table.name() + " first.");
            return keys.put(Key.WHERE, Script.sql("1 = 0"));
        }
        context.databases().reads(lookup, table.name());
        if (filter.isEmpty()) {
            return keys;
        }
        context.catalog().suppose("SELECT 1 FROM " + table.sql() + " WHERE " + filter);
        return keys.put(Key.WHERE, Script.sql(filter));
    }

    private Form formOf(String table, String column, Port port) {
        Form defined = context.catalog().formOf(table, column);
        return defined != null ? defined : Form.ofField(port.field(), "");
    }

    private Block query(String sql, Set<Port> needed, List<Port> cached, Set<Port> all) {
        SelectList select = new SelectList(sql);
        List<String> tables = List.copyOf(SqlColumns.of(sql).keySet());
        String named = SqlText.lastName(lookup.properties().get("Lookup table name"));
        String table = tables.size() == 1 ? tables.get(0) : named;
        if (!select.hasStar() && needed.stream().anyMatch(port -> select.find(port.name()) == null)) {
            nameByPosition(select, cached);
        }
        SelectList columns = new SelectList(select.query());
        Block types = new Block();
        for (Port port : lookup.ports("LOOKUP")) {
            SelectList.Item item = columns.find(port.name());
            String column = item == null ? port.name() : item.column();
            if (!column.isEmpty() && !table.isEmpty() && (item != null || Names.same(table, named))) {
                context.catalog().suppose(table, column, Form.ofField(port.field(), ""));
            }
            if (all.contains(port) && (item != null || columns.hasStar())) {
                Form form = column.isEmpty() ? Form.ofPort(port.field()) : formOf(table, column, port);
                values.put(
                        port.key(),
                        new Value(
                                Quoting.name(port.name()),
                                form.kind(),
                                column.isEmpty() && form.kind() == Kind.TEXT ? Value.UNBOUNDED : form.bound()));
                if (column.isEmpty()) {
                    types.put(port.name(), form.kind().typeName());
                }
            }
        }
        isOrdered = columns.isOrdered();
        context.catalog().suppose(sql);
        return context.databases().query(lookup, columns.query()).putAny(Key.TYPES, types);
    }

    /** Without aliases, the columns must be those of PowerCenter's own query, in its order. */
    private void nameByPosition(SelectList select, List<Port> cached) {
        List<SelectList.Item> items = select.items();
        for (int i = 0; i < Math.max(items.size(), cached.size()); i++) {
            if (items.size() != cached.size()
                    || (!Names.same(items.get(i).name(), cached.get(i).name())
                            && lookup.findPort(items.get(i).name()) != null)) {
                throw new Refusal("the columns of its SQL override fit its ports neither by name nor by position.");
            }
        }
        for (int i = items.size() - 1; i >= 0; i--) {
            if (!Names.same(items.get(i).name(), cached.get(i).name())) {
                select.rename(items.get(i), cached.get(i).name());
            }
        }
        context.note(lookup, "the columns of its SQL override are given its ports' names by position.");
    }
}
