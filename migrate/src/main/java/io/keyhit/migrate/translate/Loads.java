package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.formula.Token;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts the changes to tables in order, and refuses a mapping that depends on reading what it has written. */
final class Loads {
    private static final Pattern EMPTIES =
            Pattern.compile("(?is)(?:TRUNCATE\\s+TABLE|DELETE(?:\\s+FROM)?)\\s+([^\\s;]+)[\\s;]*(?:COMMIT[\\s;]*)?");

    private final Context context;
    private final List<TableTarget.Load> loads = new ArrayList<>();
    private final List<Instance> targets = new ArrayList<>();

    Loads(Context context) {
        this.context = context;
    }

    static void requireNoSql(Instance instance, String... properties) {
        for (String property : properties) {
            if (!Token.ofSql(instance.properties().get(property)).isEmpty()) {
                throw new Refusal("it has " + property + ", and a job runs no statement of its own: "
                        + instance.properties().get(property));
            }
        }
    }

    /** Whether the session empties that table before it reads any row. */
    static boolean empties(Context context, String connection, TableName table) {
        Databases databases = context.databases();
        return context.mapping().ofType(Instance.TARGET).stream()
                .filter(target -> target.isTable() && !target.links().isEmpty())
                .filter(target ->
                        target.properties().isOn("Truncate target table option") || deletesAll(target, databases))
                .anyMatch(target -> databases.connectionOf(target).equals(connection)
                        && Names.same(databases.tableOf(target).sql(), table.sql()));
    }

    private static boolean deletesAll(Instance target, Databases databases) {
        Matcher statement = EMPTIES.matcher(target.properties().get("Pre SQL"));
        return statement.matches()
                && Names.same(
                        TableName.of("", statement.group(1)).sql(),
                        databases.tableOf(target).sql());
    }

    void add(Instance target) {
        requireNoSql(target, "Post SQL");
        if (!deletesAll(target, context.databases())) {
            requireNoSql(target, "Pre SQL");
        }
        targets.add(target);
        loads.addAll(TableTarget.translate(context, target));
    }

    private boolean isEmptied(Instance target) {
        return empties(
                context,
                context.databases().connectionOf(target),
                context.databases().tableOf(target));
    }

    private String tableOf(Instance target) {
        return Names.key(context.databases().connectionOf(target) + " "
                + context.databases().tableOf(target).sql());
    }

    List<Delivery> inOrder() {
        targets.forEach(this::requireUnread);
        Set<Instance> writing = loads.stream()
                .filter(load -> load.change() != Change.DELETE)
                .map(TableTarget.Load::target)
                .collect(Collectors.toSet());
        loads.sort(Comparator.<TableTarget.Load>comparingInt(
                        load -> context.mapping().orderOf(load.target()))
                .thenComparingInt(load -> turnOf(load, writing)));
        Map<String, Set<Change>> changes = new LinkedHashMap<>();
        Set<String> replaced = new HashSet<>();
        for (TableTarget.Load load : loads) {
            String table = tableOf(load.target());
            if (isEmptied(load.target()) && load.change() == Change.INSERT && !changes.containsKey(table)) {
                load.delivery().location().put(Key.MODE, "replace");
                context.job().expect(Key.MIN_ROWS, 0);
                replaced.add(table);
            }
            changes.computeIfAbsent(table, key -> new LinkedHashSet<>()).add(load.change());
        }
        for (Instance target : targets) {
            if (isEmptied(target) && !replaced.contains(tableOf(target))) {
                throw new Refusal("its table is emptied, but the first change to it is not an insert.")
                        .in(target.name());
            }
            List<String> kinds = changes.getOrDefault(tableOf(target), Set.of()).stream()
                    .map(change -> Names.key(change.name()) + "s")
                    .toList();
            if (kinds.size() > 1) {
                context.job()
                        .note(context.databases().tableOf(target).name() + " gets all its "
                                + String.join(", then all its ", kinds) + ", not each row's in turn.");
            }
            context.job()
                    .note("A row that a database refuses stops the job with nothing written. PowerCenter skips it.");
        }
        return loads.stream().map(TableTarget.Load::delivery).toList();
    }

    /**
     * Changes that a static lookup of the table has decided on are meant for its old rows, and so go before the inserts.
     * So do the deletes of a target that does nothing else: they make room for the rows of another.
     */
    private int turnOf(TableTarget.Load load, Set<Instance> writing) {
        List<Instance> readers = context.databases().readersOf(load.target());
        boolean ofOldRows = !readers.isEmpty() && readers.stream().noneMatch(Lookup::isDynamic);
        boolean makesRoom = !writing.contains(load.target());
        return switch (load.change()) {
            case INSERT -> 0;
            case UPDATE -> ofOldRows ? -2 : 1;
            case DELETE, REJECT -> ofOldRows || makesRoom ? -1 : 2;
        };
    }

    private void requireUnread(Instance target) {
        Set<Instance> pipeline = context.upstream(target);
        for (Instance reader : context.databases().readersOf(target)) {
            boolean isLater = context.mapping().ofType(Instance.TARGET).stream()
                    .filter(other -> context.mapping().orderOf(other)
                            >= context.mapping().orderOf(target))
                    .map(context::upstream)
                    .anyMatch(other -> other.contains(reader)
                            && other.stream()
                                    .noneMatch(part -> part.type().equals(Qualifier.TYPE) && pipeline.contains(part)));
            if (isLater || isEmptied(target)) {
                throw new Refusal("it reads the table of " + target.name() + " after that is "
                                + (isLater ? "loaded" : "emptied") + ", and a job never sees its own writes.")
                        .in(reader.name());
            }
        }
    }
}
