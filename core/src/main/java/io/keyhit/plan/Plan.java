package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Names;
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
import io.keyhit.pushdown.Insertion;
import io.keyhit.step.Tally;
import io.keyhit.table.Table;
import io.keyhit.value.Conversions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A job bound to its tables, which it holds open. Nothing has been loaded or written. */
public final class Plan implements AutoCloseable {

    private final Tables tables;
    private final Context context;
    private final Tally tally = new Tally();
    private final Table source;
    private final Pipeline main;
    private final Targets targets;
    private final WriteBackLocks locks;
    private final Pushdown pushdown;
    private final List<LookupPlan> lookups = new ArrayList<>();

    /** Binds a job, finding every mistake in it that the tables' first rows can show. */
    public static Plan of(Job job, Settings settings, MemoryBudget budget, Workers workers, Messages messages) {
        Syntax.check(job);
        Conversions conversions = new Conversions(job.timeZone());
        Parameters parameters = new Parameters(job.parameters(), settings, conversions);
        Environment environment = new Environment(
                parameters.values(), Constants.now(settings.now(), conversions), conversions, new Functions());
        Tables tables = new Tables(job, parameters, conversions, settings);
        Context context = new Context(job, environment, tables, budget, workers);
        WriteBackLocks locks = new WriteBackLocks();
        try {
            return new Plan(job, context, locks, settings, messages);
        } catch (RuntimeException e) {
            close(context, locks);
            throw e;
        }
    }

    private Plan(Job job, Context context, WriteBackLocks locks, Settings settings, Messages messages) {
        this.tables = context.tables();
        this.context = context;
        this.locks = locks;
        this.targets = new Targets(job, tables, settings, tally);
        locks.take(job, tables, settings.folders().temporary());
        context.lookups().preparePersistence(tables, settings, messages);

        Table opened = tables.open(job.source(), true);
        this.main = Pipeline.reading(
                opened, job.source(), new RowRules(tally, targets.rejects(), job.rejectsBadRows(), ""), context);
        main.addAll(job.steps());
        targets.bind(opened, main, context.conversions());
        requireTypesUsed(job.source());
        this.pushdown = new Pushdown(job, opened, main, settings.strategy(), context);
        for (Reference reference : context.lookups().used()) {
            requireDefaultsUsed(reference);
            lookups.add(
                    new LookupPlan(reference, StrategyChoice.of(reference, settings.strategy(), pushdown), context));
        }
        this.source = pushdown.install(targets.loads());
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
                                + Wording.suggest(column.value(), new TreeSet<>(reference.defaulted())));
            }
        }
    }

    /** Makes the operators from the source to the targets, and returns the first. */
    public Operator connect(Writers writers) {
        return targets.connect(main, writers);
    }

    /** Stops the run for a row of a pushed-down reference that loading it would have stopped at. */
    public void checkJoinedReferences() {
        pushdown.checkReferences();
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

    public List<String> describePushdown() {
        return pushdown.describe();
    }

    /** Closes the sessions that have read, whose locks a commit might wait for. */
    public void endReading() {
        tables.release();
    }

    /** Gives up the locks and the unfinished caches, for a process that is about to end. May be called from any thread. */
    public void abandon() {
        context.lookups().close();
        locks.close();
    }

    public Table source() {
        return source;
    }

    /** The lookups that the job uses, in the order written. */
    public List<LookupPlan> lookups() {
        return lookups;
    }

    public List<String> unusedLookups() {
        return context.lookups().unused();
    }

    public List<Table> tables() {
        return tables.opened();
    }

    public Tally tally() {
        return tally;
    }

    @Override
    public void close() {
        close(context, locks);
    }

    private static void close(Context context, WriteBackLocks locks) {
        context.lookups().close();
        context.tables().close();
        locks.close();
    }
}
