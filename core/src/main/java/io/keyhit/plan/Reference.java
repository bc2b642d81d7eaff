package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.Wording;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Expr;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.lookup.Cache;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.step.Load;
import io.keyhit.step.Tally;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One lookup's reference: read once, whatever the number of uses, into one cache for each way that they compare it. */
public final class Reference {
    private final LookupSpec spec;
    private final Context context;
    private final Table table;
    private final Pipeline pipeline;
    private final List<Term> terms = new ArrayList<>();
    private final LookupCounters counters = new LookupCounters();

    /** The positions of the columns that the caches keep, each with its place among them. */
    private final Map<Integer, Integer> stored = new LinkedHashMap<>();

    private final Map<String, Cache> caches = new LinkedHashMap<>();
    private final Set<Reference> needs = new HashSet<>();
    private final Set<String> defaulted = new HashSet<>();
    private final List<String> plans = new ArrayList<>();

    private volatile boolean loaded;
    private double buildSeconds;

    Reference(LookupSpec spec, Context context) {
        this.spec = spec;
        this.context = context;
        this.table = context.tables().open(spec.reference(), false);
        this.pipeline = Pipeline.reading(table, spec.reference(), RowRules.ofReference(), context);
        for (Code code : spec.match()) {
            terms.addAll(Term.ofMatch(code, schema()));
        }
    }

    public String name() {
        return spec.name().value();
    }

    LookupSpec spec() {
        return spec;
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

    /** Has the caches keep the column at a position, and returns its place among those they keep. */
    int store(int position) {
        Integer known = stored.putIfAbsent(position, stored.size());
        return known == null ? stored.size() - 1 : known;
    }

    /** The cache for terms that {@code signature} tells from all others. */
    Cache cache(String signature, ReferenceTerms referenceTerms, String plan) {
        if (!caches.containsKey(signature)) {
            caches.put(signature, new Cache(referenceTerms));
            plans.add(plan);
        }
        return requireNonNull(caches.get(signature));
    }

    /** The {@link Names#key}s of the entries of {@code default} that some use has a column for. */
    Set<String> defaulted() {
        return defaulted;
    }

    /** Whether its terms name some incoming column and none of its own, which is most likely a slip. */
    public boolean ignoresItsRows() {
        List<Expr.Name> names = new ArrayList<>();
        for (Term term : terms) {
            names.addAll(term.names());
        }
        boolean any = !names.isEmpty();
        names.removeIf(name -> name.side() == Expr.Side.INCOMING || !schema().has(name.name()));
        return any && names.isEmpty() && spec.condition() == null;
    }

    void loadAfter(Set<Reference> others) {
        needs.addAll(others);
    }

    /** Whether every lookup that its steps and terms call has been loaded. */
    public boolean isReady() {
        for (Reference needed : needs) {
            if (!needed.loaded) {
                return false;
            }
        }
        return true;
    }

    public void load() {
        long start = System.nanoTime();
        int[] positions = new int[stored.size()];
        List<Type> types = new ArrayList<>();
        for (int position : stored.keySet()) {
            positions[types.size()] = position;
            types.add(schema().column(position).type());
        }
        List<Cache.Loader> loaders = new ArrayList<>();
        for (Cache cache : caches.values()) {
            loaders.add(cache.load(
                    context.newStore(types, "the cache of lookup " + name()), positions, table.estimatedRows()));
        }
        Load load = new Load(loaders, pipeline.rules().settler(name(), "lookup " + name()), context.workers());
        context.workers().scan(table.scan(), pipeline.connect(load));
        buildSeconds = (System.nanoTime() - start) / 1e9;
        loaded = true;
    }

    public boolean isLoaded() {
        return loaded;
    }

    /** Whether it has no rows at all, after its filter and steps. */
    public boolean isEmpty() {
        return pipeline.rules().tally().count(Tally.Event.DELIVERED) == 0;
    }

    public Table table() {
        return table;
    }

    public LookupCounters counters() {
        return counters;
    }

    /** The rows in its largest cache. */
    public long rows() {
        long rows = 0;
        for (Cache cache : caches.values()) {
            rows = Math.max(rows, loaded ? cache.index().rows() : 0);
        }
        return rows;
    }

    public long bytes() {
        long bytes = 0;
        for (Cache cache : caches.values()) {
            bytes += loaded ? cache.store().pages().bytes() : 0;
        }
        return bytes;
    }

    public double buildSeconds() {
        return buildSeconds;
    }

    /** A line for each cache: how its terms are used. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        for (String plan : plans) {
            lines.add("lookup " + name() + ": cached from " + table.name() + ", keeping " + stored.size() + " of "
                    + Wording.count(schema().size(), "column") + plan);
        }
        return lines;
    }
}
