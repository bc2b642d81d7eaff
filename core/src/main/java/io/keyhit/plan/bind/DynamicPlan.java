package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.dynamic.DynamicCache;
import io.keyhit.dynamic.HighestNumber;
import io.keyhit.dynamic.Roles;
import io.keyhit.dynamic.UniqueKeys;
import io.keyhit.error.KeyhitException;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.Pages;
import io.keyhit.job.DynamicSpec;
import io.keyhit.job.Policies;
import io.keyhit.strategy.Feed;
import io.keyhit.strategy.Server;
import io.keyhit.table.jdbc.HighestValue;
import io.keyhit.table.jdbc.JdbcTable;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is particular to a dynamic lookup: its uses, the checks while its reference loads, and its cache. */
public final class DynamicPlan {
    private final Reference reference;
    private final Context context;
    private final DynamicColumns columns;
    private final @Nullable HighestNumber highest;
    private @Nullable Roles roles;
    private Map<Integer, Type> comparedAs = Map.of();
    private @Nullable DynamicCache cache;
    private @Nullable String warning;
    private int steps;
    private int uses;

    /** {@code highest} watches the sequence column where Keyhit reads all of its rows. */
    DynamicPlan(Reference reference, DynamicSpec spec, @Nullable HighestNumber highest, Context context) {
        this.reference = reference;
        this.context = context;
        this.columns = new DynamicColumns(reference, spec);
        this.highest = highest;
        if (reference.spec().policies().onMultiple() == Policies.OnMultiple.ALL) {
            throw spec.place().mistake("a dynamic lookup has one match for each key, so on_multiple cannot be all.");
        }
    }

    public DynamicColumns columns() {
        return columns;
    }

    void noteUse(boolean isStep) {
        uses++;
        steps += isStep ? 1 : 0;
    }

    void setWarning(@Nullable String warning) {
        this.warning = warning;
    }

    /** What its steps do that the job may not mean, or null. */
    public @Nullable String warning() {
        return warning;
    }

    /** Whether one use sees what another changes, so that rows must pass them one at a time. */
    boolean isShared() {
        return steps > 0 && uses > 1;
    }

    /** Takes the roles that a step has bound. All steps must compare the columns alike. */
    void agree(Roles bound, Map<Integer, Type> types) {
        if (roles != null && !types.equals(comparedAs)) {
            throw differentTypes();
        }
        roles = bound;
        comparedAs = types;
    }

    private KeyhitException differentTypes() {
        return columns.spec()
                .place()
                .mistake(
                        "the uses of lookup " + reference.name()
                                + " give it values of different types, but a dynamic cache compares each column in one way. Declare the types of its columns in types.");
    }

    /** Gives the columns their roles, now that all uses have been bound. */
    public void settle() {
        if (reference.accesses().size() > 1) {
            throw differentTypes();
        }
        if (roles == null) {
            roles = ChangeBinder.unchanging(reference, columns, context);
        }
    }

    /** It must have been {@linkplain #settle settled}. */
    public Roles roles() {
        return requireNonNull(roles);
    }

    /** What refuses repeated keys while the reference is read. */
    Feed.Check newCheck() {
        return new UniqueKeys(
                "lookup " + reference.name(),
                reference.accesses().get(0).terms(),
                currentTest(),
                this::describeKey,
                newPages());
    }

    private Pages newPages() {
        return new Pages(context.room().budget(), 1, "the dynamic cache of lookup " + reference.name());
    }

    public IntFunction<String> describeKey(Batch batch) {
        return row -> columns.keys().keySet().stream()
                .map(position -> reference.schema().column(position).name() + " = "
                        + batch.column(position).describe(row))
                .collect(Collectors.joining(", "));
    }

    /** Null without history. It also finds the bad values among the versions' times. */
    public @Nullable Evaluator currentTest() {
        Roles.History history = roles().history();
        if (history == null) {
            return null;
        }
        Evaluator from = roles().compared().get(history.from());
        Evaluator to = roles().compared().getOrDefault(history.to(), (batch, rows) -> batch.column(history.to()));
        Evaluator openEnd = history.opening().values().get(history.to());
        return (batch, rows) -> {
            if (from != null) {
                from.evaluate(batch, rows);
            }
            Vector ends = to.evaluate(batch, rows);
            Vector[] open = new Vector[batch.columns().length];
            open[history.to()] = openEnd == null ? ends : openEnd.evaluate(batch, rows);
            Vector end = openEnd == null
                    ? null
                    : requireNonNull(history.opening().compared().get(history.to()))
                            .evaluate(batch.withColumns(open), rows);
            BooleanVector current = new BooleanVector(batch.size());
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                current.set(row, ends.isNull(row) || (end != null && ends.compare(row, end, row) == 0));
            }
            return current;
        };
    }

    /** The highest value of the sequence column, before {@code where} and {@code filter}. The reference must have been read. */
    public BigInteger highestNumber() {
        if (highest == null) {
            return BigInteger.ZERO;
        }
        if (reference.table() instanceof JdbcTable table
                && ReferencePipeline.isOfTable(
                        requireNonNull(columns.spec().sequence()),
                        table,
                        reference.spec().reference())) {
            HighestValue.of(table, columns.sequence(), context.conversions()).ifPresent(highest::note);
        }
        return highest.value();
    }

    public Server start(Server base, BigInteger highestNumber) {
        cache = new DynamicCache(
                base,
                reference.stored(),
                roles(),
                reference.spec().collation().nullsEqual(),
                highestNumber,
                newPages());
        return cache;
    }

    public DynamicCache cache() {
        return requireNonNull(cache, "the reference is not loaded");
    }
}
