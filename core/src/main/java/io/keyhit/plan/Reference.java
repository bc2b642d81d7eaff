package io.keyhit.plan;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Expr;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.step.Load;
import io.keyhit.step.Settler;
import io.keyhit.step.Tally;
import io.keyhit.strategy.Feed;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.QueryOrder;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One lookup's reference as its uses are bound: its columns, the ones that are kept, and the ways that it is compared. */
final class Reference {
    private final LookupSpec spec;
    private final Context context;
    private final Table table;
    private final Pipeline pipeline;
    private final StoredColumns stored;
    private final List<Term> terms = new ArrayList<>();
    private final LookupCounters counters = new LookupCounters();
    private final Map<String, Access> accesses = new LinkedHashMap<>();
    private final Set<Reference> needs = new HashSet<>();
    private final Set<String> defaulted = new HashSet<>();
    private int uses;

    Reference(LookupSpec spec, Context context) {
        this.spec = spec;
        this.context = context;
        this.table = context.tables().open(spec.reference(), false);
        this.pipeline = Pipeline.ofReference(table, spec, context);
        this.stored = new StoredColumns(schema());
        for (Code code : spec.match()) {
            terms.addAll(Term.ofMatch(code, schema()));
        }
    }

    String name() {
        return spec.name().value();
    }

    LookupSpec spec() {
        return spec;
    }

    Table table() {
        return table;
    }

    /** Its table, if that is in a database and its rows reach the lookup as they are. */
    @Nullable
    JdbcTable database() {
        return table instanceof JdbcTable jdbc && spec.reference().steps().isEmpty() ? jdbc : null;
    }

    Schema schema() {
        return pipeline.schema();
    }

    RowScope scope() {
        return pipeline.scope();
    }

    List<Term> terms() {
        return terms;
    }

    StoredColumns stored() {
        return stored;
    }

    LookupCounters counters() {
        return counters;
    }

    /** The incoming names of {@code match} in order of first appearance: those that are not the reference's. */
    List<String> argumentNames() {
        Map<String, String> arguments = new LinkedHashMap<>();
        for (Term term : terms) {
            for (Expr.Name name : term.names()) {
                boolean unsaid = name.side() == Expr.Side.UNSAID
                        && !schema().has(name.name())
                        && !Binder.isConstant(name.name());
                if (unsaid || name.side() == Expr.Side.INCOMING) {
                    arguments.putIfAbsent(Names.key(name.name()), name.name());
                }
            }
        }
        return List.copyOf(arguments.values());
    }

    /** The positions of the columns that {@code match} names, in the order of its terms. */
    List<Integer> matchedColumns() {
        Set<Integer> positions = new LinkedHashSet<>();
        for (Term term : terms) {
            for (Expr.Name name : term.names()) {
                if (name.side() != Expr.Side.INCOMING && schema().has(name.name())) {
                    positions.add(schema().indexOf(name.name()));
                }
            }
        }
        return List.copyOf(positions);
    }

    /** The columns in the lookup's own list to return. */
    List<ColumnLists.Named> returnedColumns() {
        List<ColumnLists.Named> columns = new ArrayList<>();
        if (spec.returned() != null) {
            for (Text item : spec.returned()) {
                columns.add(ColumnLists.named(item, schema(), scope().owner()));
            }
            return columns;
        }
        Set<Integer> named = new HashSet<>(matchedColumns());
        for (int position = 0; position < schema().size(); position++) {
            if (!named.contains(position)) {
                columns.add(new ColumnLists.Named(
                        position, schema().column(position).name()));
            }
        }
        return columns;
    }

    /** The access that {@code signature} tells from all others; the given one, if it is the first of its kind. */
    Access access(String signature, Access candidate) {
        uses++;
        Access known = accesses.putIfAbsent(signature, candidate);
        return known == null ? candidate : known;
    }

    /** How many steps and calls use it. */
    int uses() {
        return uses;
    }

    List<Access> accesses() {
        return List.copyOf(accesses.values());
    }

    /** The terms of an access with the whole order of matches. All uses must have been bound. */
    ReferenceTerms ordered(Access access) {
        JdbcTable database = database();
        List<QueryOrder.Item> items =
                database == null ? null : database.relation().orderItems();
        if (items == null || !spec.policies().onMultiple().observesOrder()) {
            return access.terms();
        }
        ValueOrder order = new ValueOrder(schema(), items, spec.nullsLow(), context.conversions());
        for (int position : tieBreakers(access)) {
            order.then(position);
        }
        return access.terms().thenBy(order.values(), order.parts());
    }

    /** The matched columns, then the returned ones, without those that could not change which values a row gets. */
    List<Integer> tieBreakers(Access access) {
        Set<Integer> positions = new LinkedHashSet<>(matchedColumns());
        for (ColumnLists.Named column : returnedColumns()) {
            positions.add(column.position());
        }
        for (int position = 0; position < schema().size(); position++) {
            if (stored.has(position)) {
                positions.add(position);
            }
        }
        for (Compared term : access.compared()) {
            int position = term.column(schema());
            boolean exact = position >= 0
                    && (schema().column(position).type().isText()
                            ? term.type() == Type.TEXT && !spec.collation().changesText()
                            : term.type() != Type.BOOLEAN);
            if (term.isEquality() && exact) {
                positions.remove(position);
            }
        }
        List<Integer> visible = new ArrayList<>(positions);
        while (!visible.isEmpty() && !stored.has(visible.get(visible.size() - 1))) {
            visible.remove(visible.size() - 1);
        }
        return visible;
    }

    Feed feed() {
        Settler settler = pipeline.rules().settler(name(), "lookup " + name());
        return new Feed(name(), table, stored, sinks -> pipeline.connect(new Load(sinks, settler)));
    }

    /** How many of its rows have come through its filter and steps. */
    long rowsDelivered() {
        return pipeline.rules().tally().count(Tally.Event.DELIVERED);
    }

    /** The {@link Names#key}s of the entries of {@code default} that some use has a column for. */
    Set<String> defaulted() {
        return defaulted;
    }

    /** Whether its terms name some incoming column and none of its own, which is most likely a slip. */
    boolean ignoresItsRows() {
        boolean any = false;
        for (Term term : terms) {
            any |= !term.names().isEmpty();
        }
        return any && matchedColumns().isEmpty() && spec.condition() == null;
    }

    /** The lookups that its steps and terms call. */
    Set<Reference> needs() {
        return needs;
    }
}
