package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.expression.Environment;
import io.keyhit.expression.function.Functions;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Lookups;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.RowRules;
import io.keyhit.plan.bind.Syntax;
import io.keyhit.plan.bind.Targets;
import io.keyhit.plan.keep.PersistentCaches;
import io.keyhit.plan.setup.Constants;
import io.keyhit.plan.setup.Destination;
import io.keyhit.plan.setup.Parameters;
import io.keyhit.plan.setup.Published;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Tables;
import io.keyhit.plan.setup.WriteLocks;
import io.keyhit.plan.setup.Writers;
import io.keyhit.pushdown.Insertion;
import io.keyhit.step.Room;
import io.keyhit.step.Tally;
import io.keyhit.storage.Scratch;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Conversions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job bound to its tables, which it holds open. Making one loads and writes nothing. */
public final class Plan implements AutoCloseable {

    private final Tables tables;
    private final Context context;
    private final Tally tally = new Tally();
    private final Table source;
    private final Pipeline main;
    private final Targets targets;
    private final WriteLocks locks;
    private final PersistentCaches caches;
    private final Pushdown pushdown;
    private final Loading loading;
    private final List<LookupPlan> lookups = new ArrayList<>();

    /**
     * Binds a job, finding every mistake in it that the tables' first rows can show.
     *
     * @param isRun whether it is to be run, for which it takes the locks of what it changes
     */
    public static Plan of(Job job, Settings settings, Workers workers, Messages messages, boolean isRun) {
        return of(job, settings, workers, messages, isRun, abandon -> {});
    }

    /**
     * As the other, for a process that may have to end at any moment.
     *
     * @param onClaim is given, before the first lock is taken, what gives up the locks and the unfinished caches from any thread
     */
    public static Plan of(
            Job job, Settings settings, Workers workers, Messages messages, boolean isRun, Consumer<Runnable> onClaim) {
        Syntax.check(job);
        Conversions conversions = new Conversions(job.timeZone());
        Parameters parameters = new Parameters(job.parameters(), settings, conversions);
        Environment environment = new Environment(
                parameters.values(), Constants.now(settings.now(), conversions), conversions, new Functions());
        Tables tables = new Tables(job, parameters, conversions, settings, messages);
        PersistentCaches caches = new PersistentCaches();
        Context context = new Context(
                new Lookups(job.lookups(), caches::pinnedTable),
                environment,
                tables,
                new Room(
                        new MemoryBudget(settings.memory()),
                        workers,
                        new Scratch(settings.folders().temporary())));
        WriteLocks locks = new WriteLocks();
        onClaim.accept(() -> {
            caches.close();
            locks.close();
        });
        try {
            if (isRun) {
                locks.take(job, tables, messages);
            }
            caches.prepare(job.lookups(), tables, settings, messages);
            return new Plan(job, context, locks, caches, settings, messages);
        } catch (RuntimeException e) {
            close(context, locks, caches);
            throw e;
        }
    }

    private Plan(
            Job job, Context context, WriteLocks locks, PersistentCaches caches, Settings settings, Messages messages) {
        this.tables = context.tables();
        this.context = context;
        this.locks = locks;
        this.caches = caches;
        this.targets = new Targets(job, tables, settings, tally);

        Table opened = tables.open(job.source(), true);
        this.main = Pipeline.reading(
                opened, job.source(), RowRules.ofSource(tally, targets.rejects(), job.rejectsBadRows()), context);
        main.addAll(job.steps());
        targets.bind(opened, main, context.conversions());
        requireTypesUsed(job.source());
        this.pushdown = new Pushdown(job, opened, main, settings.strategy(), context);
        Planner planner = new Planner(new Obstacles(job, opened, main, pushdown, settings.strategy()), context.room());
        for (Reference reference : context.lookups().used()) {
            requireDefaultsUsed(reference);
            lookups.add(new LookupPlan(reference, planner, caches, context));
        }
        List<LookupPlan> smallestFirst = new ArrayList<>(lookups);
        smallestFirst.sort((one, other) ->
                Long.compare(one.estimate().bytes(), other.estimate().bytes()));
        for (LookupPlan lookup : smallestFirst) {
            lookup.chooseStrategy(messages);
        }
        EqualCaches.share(lookups, context);
        this.source = pushdown.install(targets.loads());
        this.loading =
                new Loading(lookups, new Rehearsal(source, main, targets.rejects(), context.workers()), context.room());
    }

    private void requireTypesUsed(TableSpec table) {
        for (TableSpec.DeclaredType declared : table.types()) {
            Text column = declared.column();
            if (!context.typedColumns().contains(Names.key(column.value()))) {
                Set<String> names = new LinkedHashSet<>();
                tables.opened().forEach(opened -> names.addAll(opened.schema().names()));
                throw column.place()
                        .mistake("no file has a column " + column + ". " + Wording.suggest(column.value(), names));
            }
        }
    }

    private static void requireDefaultsUsed(Reference reference) {
        for (LookupSpec.Default entry : reference.spec().defaults()) {
            Text column = entry.column();
            if (!reference.defaulted().contains(Names.key(column.value()))) {
                throw column.place()
                        .mistake("lookup " + reference.name() + " has a default for " + column
                                + ", which it does not return. "
                                + (column.value().contains(":")
                                        ? "A name needs a colon and then a space before its value."
                                        : Wording.suggest(column.value(), new TreeSet<>(reference.defaulted()))));
            }
        }
    }

    /** Makes the operators from the source to the targets, and returns the first. */
    public Operator connect(Writers writers) {
        return targets.connect(main, writers);
    }

    /** Where the job is cut if it runs on several machines. */
    public List<Cut> cuts() {
        return Cut.of(main, context.lookups().used());
    }

    /** As {@link #connect(Writers)}, from a cut, or the source, to the next cut, or the targets. The rows at a cut go to the caller. */
    public Operator connect(@Nullable Cut from, @Nullable Cut to, Writers writers) {
        if (from == null && to == null) {
            return connect(writers);
        }
        Operator end = to == null ? targets.router(writers) : writers.open(Destination.CALLER, to.columns(), false);
        Operator steps = main.connectBetween(from == null ? null : from.step(), to == null ? null : to.step(), end);
        return targets.withRejects(from == null ? targets.checkingRereads(steps) : steps, writers);
    }

    /** As {@link #connect(Writers)}, for a job whose one step is a lookup, which then gives a row for each match. */
    public Operator connectForAllMatches(Writers writers) {
        return targets.withRejects(main.connectForAllMatches(targets.router(writers)), writers);
    }

    /** Has its persistent lookups use the caches of another plan of the same job, which has loaded them and stays open. */
    public void borrowCaches(Plan lender) {
        for (int i = 0; i < lookups.size(); i++) {
            if (lookups.get(i).isPersistent()) {
                lookups.get(i).follow(lender.lookups.get(i));
            }
        }
    }

    /** Loads the references, as far as their strategies do. */
    public void load() {
        loading.load(lookups);
        pushdown.checkReferences();
        loading.rehearse();
    }

    /** Loads the persistent caches, and the lookups that they need. */
    public void loadPersistent() {
        List<LookupPlan> persistent =
                lookups.stream().filter(LookupPlan::isPersistent).toList();
        if (persistent.isEmpty()) {
            throw KeyhitException.job("the job uses no lookup with persist, so it has no cache to build.");
        }
        loading.load(lookups.stream()
                .filter(lookup -> lookup.isPersistent() || persistent.stream().anyMatch(other -> other.needs(lookup)))
                .toList());
    }

    /** Whether {@link #insertInDatabase} takes the place of reading the source. */
    public boolean staysInDatabase() {
        return pushdown.insertion() != null;
    }

    /** Has the database make and write all rows, which ends the reading. */
    public void insertInDatabase(Writers writers) {
        Insertion insertion = requireNonNull(pushdown.insertion());
        insertion.run(writers.open(insertion.target()), this::endReading, tally);
    }

    /** What a run would do, and why, as lines. The operators must have been {@linkplain #connect made}, or else it {@code advises} too. */
    public List<String> explain(boolean advises) {
        if (advises) {
            main.connect(Operator.NOWHERE);
        }
        long rows = source.estimatedRows();
        List<String> lines = new ArrayList<>(
                List.of("source: " + source.name() + (rows < 0 ? "" : ", about " + Wording.count(rows, "row"))));
        if (source instanceof JdbcTable table) {
            lines.add("  SQL: " + table.statement(Sql.EMPTY).text());
        }
        for (LookupPlan lookup : lookups) {
            lines.addAll(lookup.explain(advises));
        }
        lines.addAll(pushdown.describe());
        lines.add("memory: " + Wording.bytes(context.room().budget().limit()) + "; threads: "
                + context.workers().threads());
        return lines;
    }

    /** The last chance to stop the commits, once only they are left. */
    public void beforeCommit() {
        locks.requireHeld();
        lookups.forEach(LookupPlan::beforeCommit);
    }

    /** Closes the sessions that have read, whose locks a commit might wait for. */
    public void endReading() {
        tables.release();
    }

    public Table source() {
        return source;
    }

    /** The lookups that the job uses, in the order written. */
    public List<LookupPlan> lookups() {
        return lookups;
    }

    /** Hands over the changes of the dynamic lookups. Files go in the order of use, since a later one may hold an earlier one's new keys. */
    public void writeBack(Writers writers) {
        List<Reference> used = context.lookups().inOrderOfUse();
        List<LookupPlan> inOrder = new ArrayList<>(lookups);
        inOrder.sort((one, other) -> Integer.compare(rankOfFile(one, used), rankOfFile(other, used)));
        for (LookupPlan lookup : inOrder) {
            lookup.writeBack(writers);
        }
    }

    private static int rankOfFile(LookupPlan lookup, List<Reference> used) {
        return lookup.reference().spec().reference().isInDatabase() ? used.size() : used.indexOf(lookup.reference());
    }

    public List<String> unusedLookups() {
        return context.lookups().unused();
    }

    /** A warning for each file to write whose name promises another format. */
    public List<String> misnamedFiles() {
        return tables.files().misnamed();
    }

    public List<Table> tables() {
        return tables.opened();
    }

    Context context() {
        return context;
    }

    Loading loading() {
        return loading;
    }

    /** For each target, the rows that have reached it through Keyhit. */
    public List<Long> rowsByTarget() {
        return targets.rowsByTarget();
    }

    /** The rows that count as written, summed over the targets. */
    public long rowsPublished(Published published) {
        Insertion insertion = pushdown.insertion();
        if (insertion == null) {
            return targets.rowsPublished(published);
        }
        return published.isCommitted(insertion.target()) ? tally.count(Tally.Event.DELIVERED) : 0;
    }

    public Tally tally() {
        return tally;
    }

    @Override
    public void close() {
        close(context, locks, caches);
    }

    private static void close(Context context, WriteLocks locks, PersistentCaches caches) {
        caches.close();
        context.tables().close();
        context.room().scratch().close();
        locks.close();
    }
}
