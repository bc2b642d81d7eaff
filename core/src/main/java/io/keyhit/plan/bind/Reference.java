package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.step.Load;
import io.keyhit.step.Settler;
import io.keyhit.step.Tally;
import io.keyhit.strategy.Feed;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Column;
import io.keyhit.value.Lineage;
import io.keyhit.value.Provenance;
import io.keyhit.value.Schema;
import io.keyhit.value.TimeFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One lookup's reference as its uses are bound: its columns, the ones that are kept, and the ways that it is compared. */
public final class Reference {
    private final LookupSpec spec;
    private final Context context;
    private final Table table;
    private final Pipeline pipeline;
    private final StoredColumns stored;
    private final @Nullable Evaluator filter;
    private final List<Term> terms = new ArrayList<>();
    private final LookupCounters counters = new LookupCounters();
    private final Map<String, Access> accesses = new LinkedHashMap<>();
    private final Set<Reference> needs = new HashSet<>();
    private final Set<String> defaulted = new HashSet<>();
    private final List<ReferenceTerms> ways = new ArrayList<>();

    private final @Nullable DynamicPlan dynamic;
    private final List<Site> sites = new ArrayList<>();

    /** {@code pinned} is the table as a pinned cache remembers it, which then stands in for the real one. */
    Reference(LookupSpec spec, @Nullable Table pinned, Context context) {
        this.spec = spec;
        this.context = context;

        this.table = pinned != null ? pinned : context.tables().open(spec.reference(), false);
        ReferencePipeline bound = new ReferencePipeline(table, spec, context);
        this.pipeline = bound.pipeline();
        this.stored = bound.stored();
        this.filter = bound.filter();
        for (Code code : spec.match()) {
            terms.addAll(Term.ofMatch(code, schema()));
        }
        this.dynamic = spec.dynamic() == null ? null : new DynamicPlan(this, spec.dynamic(), bound.highest(), context);
    }

    public boolean isPersistent() {
        return spec.persist() != null;
    }

    /** "dynamic" or "persistent" if its cache outlasts a probe or the run, and so must be of the whole reference. */
    public @Nullable String lastingKind() {
        return dynamic != null ? "dynamic" : isPersistent() ? "persistent" : null;
    }

    public @Nullable DynamicPlan dynamic() {
        return dynamic;
    }

    /** The format that {@code types} gives the column at a position, or null. */
    @Nullable
    TimeFormat declaredFormat(int position) {
        for (TableSpec.DeclaredType declared : spec.reference().types()) {
            if (schema().indexOf(declared.column().value()) == position) {
                return declared.type().format();
            }
        }
        return null;
    }

    public String name() {
        return spec.name().value();
    }

    public LookupSpec spec() {
        return spec;
    }

    public Table table() {
        return table;
    }

    /** Its table, if that is in a database and its rows reach the lookup as they are. */
    public @Nullable JdbcTable database() {
        return table instanceof JdbcTable jdbc && spec.reference().steps().isEmpty() ? jdbc : null;
    }

    public Schema schema() {
        return pipeline.schema();
    }

    /** The column at a position as the lookup gives it to incoming rows. Demanding it has the cache keep it. */
    public Column returned(int position) {
        Column column = schema().column(position);
        return column.from(new Lineage(
                () -> stored.keep(position),
                column.lineage().databaseText(),
                column.lineage().foreign(),
                new Provenance(List.of(new ReferenceSearch(this, position)), true)));
    }

    public RowScope scope() {
        return pipeline.scope();
    }

    /** Its {@code filter}, on the table's columns in their declared types. */
    public @Nullable Evaluator filter() {
        return filter;
    }

    public List<Term> terms() {
        return terms;
    }

    public StoredColumns stored() {
        return stored;
    }

    public LookupCounters counters() {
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
    public List<Integer> matchedColumns() {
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

    /** The given access, unless another use has one like it. */
    Access access(Access candidate) {

        Access known = accesses.putIfAbsent(candidate.checkedSignature(), candidate);
        return known == null ? candidate : known;
    }

    /** Its uses, by steps and calls. */
    public List<Site> sites() {
        return sites;
    }

    public List<Access> accesses() {
        return List.copyOf(accesses.values());
    }

    /** Settles the order of matches and what a database leaves out, now that all uses have been bound. */
    public void settle() {
        if (isPersistent()) {
            // Other jobs may use what this one does not.
            returnedColumns().forEach(column -> stored.keep(column.position()));
        }
        MatchOrder order = new MatchOrder(this);
        List<Sql> filters = new ArrayList<>(accesses().get(0).filters());
        for (Access access : accesses.values()) {
            access.breakTiesBy(order.tieBreakers(access));
            ways.add(order.of(access, context.conversions()));
            filters.retainAll(access.filters());
        }
        if (table instanceof JdbcTable jdbc) {
            filters.forEach(jdbc::restrict);
        }
    }

    /** For each access, its terms with the whole order of matches. */
    public List<ReferenceTerms> ways() {
        return ways;
    }

    /** The same for one access. */
    public ReferenceTerms way(Access access) {
        return ways.get(accesses().indexOf(access));
    }

    /** Stores all columns that order the matches, which it takes to merge those of several segments. */
    public void keepOrderColumns() {
        new MatchOrder(this).keepColumns();
    }

    /** The terms of an access by which its {@linkplain #database database} can be asked for a probe's rows. */
    public KeyQuery keyQuery(Access access) {
        return access.keyQuery(requireNonNull(database()), spec.collation());
    }

    public Feed feed() {
        Settler settler = pipeline.rules().settler(name(), "lookup " + name());
        return new Feed(
                name(),
                table,
                table::scan,
                stored,
                sinks -> pipeline.connect(new Load(sinks, settler)),
                dynamic == null ? null : dynamic::newCheck);
    }

    /** How many of its rows have come through its filter and steps. */
    public long rowsDelivered() {
        return pipeline.rules().tally().count(Tally.Event.DELIVERED);
    }

    /** The {@link Names#key}s of the entries of {@code default} that some use has a column for. */
    public Set<String> defaulted() {
        return defaulted;
    }

    /** Whether its terms name some incoming column and none of its own, which is most likely a slip. */
    public boolean ignoresItsRows() {
        boolean any = false;
        for (Term term : terms) {
            any |= !term.names().isEmpty();
        }
        return any && matchedColumns().isEmpty() && spec.condition() == null;
    }

    /** The lookups that its steps and terms call. */
    public Set<Reference> needs() {
        return needs;
    }

    /** Those, and all that they need in turn. */
    public Set<Reference> allNeeds() {
        Set<Reference> all = new LinkedHashSet<>(needs);
        for (Reference needed : needs) {
            all.addAll(needed.allNeeds());
        }
        return all;
    }
}
