package io.keyhit.plan.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.flow.Operator;
import io.keyhit.job.Job;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.Location;
import io.keyhit.job.OutputSpec;
import io.keyhit.job.TargetLocation;
import io.keyhit.job.TargetSpec;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Destination;
import io.keyhit.plan.setup.JobFiles;
import io.keyhit.plan.setup.Published;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Tables;
import io.keyhit.plan.setup.Writers;
import io.keyhit.step.Derive;
import io.keyhit.step.Rejects;
import io.keyhit.step.RereadRows;
import io.keyhit.step.Router;
import io.keyhit.step.Settler;
import io.keyhit.step.Stage;
import io.keyhit.step.Tally;
import io.keyhit.step.Tallying;
import io.keyhit.table.Table;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.file.FileTargets;
import io.keyhit.table.file.RejectsFile;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A job's targets: which rows each takes, its own steps, and its columns. */
public final class Targets {
    private record Target(int condition, Pipeline pipeline, Function<Writers, Operator> writer, Stage end) {}

    private final List<TargetSpec> specs;
    /** By identity, since a record's first hash takes Java a fifth of a small job's time. */
    private final IdentityHashMap<TargetSpec, Destination> destinations = new IdentityHashMap<>();

    private final TableTargets tableTargets;
    private final List<LoadPlan> loads = new ArrayList<>();
    private final List<Target> targets = new ArrayList<>();
    /** For each target, those of its own steps that can reject a row. */
    private final List<Set<String>> rejecting = new ArrayList<>();

    private final Tally tally;
    private final boolean handsBack;
    private final @Nullable Destination rejectsFile;
    private final @Nullable Rejects rejects;
    private Schema sourceColumns = new Schema(List.of());
    private int width;
    private RereadRows rereads = new RereadRows();

    /** Checks where the rows go, before any table is opened. */
    public Targets(Job job, Tables tables, Settings settings, Tally tally) {
        this.specs = job.targets();
        this.tally = tally;
        this.tableTargets = new TableTargets(tables, job.expect().allowsNoRows());
        JobFiles files = tables.files();
        this.handsBack = job.source().location() instanceof Location.Announced;
        for (TargetSpec target : specs) {
            if (handsBack) {
                destinations.put(target, Destination.CALLER);
            } else if (target.location() instanceof LoadSpec load) {
                // From here on, no file can be written over the database's own.
                tables.database(load.connection());
            }
        }
        for (TargetSpec target : specs) {
            if (!handsBack && target.location() instanceof OutputSpec output) {
                destinations.put(target, files.destination(output));
            }
        }
        this.rejectsFile =
                job.rejects() == null ? null : handsBack ? Destination.CALLER : files.destination(job.rejects());
        this.rejects = job.rejects() == null
                ? null
                : new Rejects(tally, RejectsFile.reasonFitter(job.rejects().options()));
        settings.otherOutputs().forEach(files::reserve);
    }

    /** Null if the job has no rejects file. */
    public @Nullable Rejects rejects() {
        return rejects;
    }

    /** Ends the {@code main} pipeline with a column for each target's {@code when}. */
    public void bind(Table source, Pipeline main, Conversions conversions) {
        width = main.schema().size();
        sourceColumns = source.schema();
        rereads = main.rules().rereads();
        requireNoReplaceFromRejects(source);
        if (rejects != null) {
            source.schema().columns().forEach(Column::demand);
        }
        List<Derive.Output> conditions = new ArrayList<>();
        for (TargetSpec spec : specs) {
            int condition = spec.otherwise() ? Router.OTHERWISE : Router.ALWAYS;
            if (spec.when() != null) {
                condition = main.schema().size() + conditions.size();
                conditions.add(new Derive.Output(condition, main.scope().condition(spec.when())));
            }
            rejecting.add(new HashSet<>());
            Pipeline pipeline = main.branch(rejecting.getLast());
            pipeline.endStage(Stage.Kind.ROUTE, route(spec), null);
            pipeline.addAll(spec.steps());
            if (spec.columns() != null) {
                project(pipeline, spec.columns(), true);
            }
            Function<Writers, Operator> writer = writer(spec, pipeline, conversions);
            targets.add(new Target(condition, pipeline, writer, tally.stage()));
            pipeline.endStage(Stage.Kind.TARGET, name(spec), null);
            pipeline.schema().columns().forEach(Column::demand);
        }
        main.compute(conditions, "target", "a target's when");
        if (rejectsFile != null) {
            main.endStage(Stage.Kind.REJECTS, rejectsFile.name(), null);
        }
    }

    private void requireNoReplaceFromRejects(Table source) {
        for (TargetSpec spec : specs) {
            if (source instanceof FileTable file
                    && file.isRejects()
                    && spec.location() instanceof LoadSpec load
                    && load.mode() == LoadSpec.Mode.REPLACE) {
                throw load.table()
                        .place()
                        .mistake(
                                "the source, " + source.name()
                                        + ", has the rejects of an earlier run, and mode: replace would delete the rows that that run loaded into "
                                        + load.table()
                                        + ". Load the rejects with mode: append and no where, or run the job on the whole source again.");
            }
        }
    }

    private static String route(TargetSpec spec) {
        return spec.when() != null ? "when " + spec.when().text() : spec.otherwise() ? "otherwise" : "";
    }

    private String name(TargetSpec spec) {
        if (destinations.containsKey(spec)) {
            return requireNonNull(destinations.get(spec)).name();
        }
        return spec.location() instanceof LoadSpec load
                ? "table " + load.table() + " on connection " + load.connection()
                : "the program";
    }

    private Function<Writers, Operator> writer(TargetSpec spec, Pipeline pipeline, Conversions conversions) {
        Destination destination = destinations.get(spec);
        if (destination != null) {
            if (!handsBack) {
                FileTargets.requireReadableWidth(destination.name(), pipeline.schema());
            }
            requireEncodable(pipeline, destination);
            return writers -> writers.open(destination, pipeline.schema(), false);
        }
        if (spec.location() instanceof LoadSpec table) {
            LoadPlan load = tableTargets.bind(table, pipeline, conversions);
            loads.add(load);
            return writers -> writers.open(load);
        }
        return writers -> spec.location() instanceof TargetLocation.Supplied receiver
                ? receiver.opener().apply(pipeline.schema())
                : Operator.NOWHERE;
    }

    /** For each target, the rows that have reached it. */
    public List<Long> rowsByTarget() {
        List<Long> rows = new ArrayList<>();
        for (Target target : targets) {
            rows.add(target.end().passed());
        }
        return rows;
    }

    /** The sum of those rows that can no longer be taken back, as those that a program has received cannot. */
    public long rowsPublished(Published published) {
        long rows = 0;
        Iterator<LoadPlan> tables = loads.iterator();
        for (int i = 0; i < targets.size(); i++) {
            long reached = targets.get(i).end().passed();
            Destination destination = destinations.get(specs.get(i));
            if (destination != null) {
                rows += published.rowsOf(destination, reached);
            } else if (!(specs.get(i).location() instanceof LoadSpec) || published.isCommitted(tables.next())) {
                rows += reached;
            }
        }
        return rows;
    }

    /** Those of the bound targets that are database tables, in order. */
    public List<LoadPlan> loads() {
        return loads;
    }

    private static void requireEncodable(Pipeline pipeline, Destination destination) {
        List<Derive.Output> checks = new ArrayList<>();
        for (int i = 0; i < pipeline.schema().size() && !destination.encoding().contains(UTF_8); i++) {
            Column column = pipeline.schema().column(i);
            checks.add(new Derive.Output(
                    i, new Encodable(i, column.name(), column.lineage().provenance(), destination)));
        }
        if (!checks.isEmpty()) {
            pipeline.compute(checks, "target", "");
        }
    }

    static void project(Pipeline pipeline, List<Text> items, boolean ofTarget) {
        int[] positions = new int[items.size()];
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Text item : items) {
            ColumnLists.Named column = ColumnLists.named(item, pipeline.schema(), pipeline.owner());
            if (!taken.add(Names.key(column.name()))) {
                throw item.place()
                        .mistake((ofTarget ? "the target has" : "the union returns") + " two columns named "
                                + column.name() + ". Rename one with AS.");
            }
            positions[columns.size()] = column.position();
            columns.add(pipeline.schema().column(column.position()).named(column.name()));
        }
        pipeline.project(positions, columns, pipeline.owner());
    }

    /** Makes the operators from the start of the main pipeline to the writers, and returns the first. */
    public Operator connect(Pipeline main, Writers writers) {
        return withRejects(rereads.atSource(main.connect(router(writers))), writers);
    }

    /** Checks the rows from a rejects file before steps that end at a cut, which they cross without their {@code reject_step}. */
    public Operator checkingRereads(Operator steps) {
        return rereads.atSource(RereadRows.aheadOfTargets(rejecting, steps));
    }

    /** Has what some steps reject go to its writer. */
    public Operator withRejects(Operator steps, Writers writers) {
        if (rejects == null || rejectsFile == null) {
            return steps;
        }
        return rejects.around(steps, writers.open(rejectsFile, RejectsFile.schema(sourceColumns), true));
    }

    /** Makes the operators from the end of the main pipeline to the writers of the targets. */
    public Operator router(Writers writers) {
        List<Router.Route> routes = new ArrayList<>();
        for (Target target : targets) {
            Operator writer = target.writer().apply(writers);
            routes.add(new Router.Route(
                    target.condition(), target.pipeline().connect(new Tallying(tally, Tally.Event.DELIVERED, writer))));
        }
        return RereadRows.atTargets(
                new Router(routes, width, tally),
                rejecting,
                new Settler("target", "", tally, new Stage(), null, false, ""));
    }
}
