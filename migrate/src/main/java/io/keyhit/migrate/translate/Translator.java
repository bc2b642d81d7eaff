package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Catalog;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.JobDraft;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Mapping;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the job of one mapping. */
public final class Translator {
    /** A job's text, the environment variables that it needs, and how it differs from its mapping. */
    public record Translation(String job, List<String> variables, List<String> notes) {}

    /** Session settings that a job has nothing for, with the value at which they do nothing. */
    private static final List<List<String>> UNMATCHED = List.of(
            List.of("Enable Test Load", "NO"),
            List.of("Pushdown Optimization", "None"),
            List.of("Constraint based load ordering", "NO"),
            List.of("Rollback Transactions on Errors", "NO"));

    private final Mapping mapping;
    private final Context context;
    private final Loads loads;
    private final List<Delivery> files = new ArrayList<>();

    private Translator(Mapping mapping, Catalog catalog) {
        this.mapping = mapping;
        this.context = new Context(mapping, catalog);
        this.loads = new Loads(context);
    }

    /** Adds the tables that the job needs to the catalog. {@code name} is that of the job's file, without its extension. */
    public static Translation translate(Mapping mapping, Catalog catalog, String name) {
        return new Translator(mapping, catalog).translate(name);
    }

    private Translation translate(String name) {
        JobDraft job = context.job();
        mapping.notes().forEach(job::note);
        List<Instance> targets = mapping.ofType(Instance.TARGET).stream()
                .filter(target -> !target.links().isEmpty())
                .sorted(Comparator.comparingInt(mapping::orderOf))
                .toList();
        for (Instance instance : inOrder(targets)) {
            try {
                translate(instance);
            } catch (Refusal refusal) {
                throw refusal.in(instance.name());
            }
        }
        List<Delivery> deliveries =
                Stream.concat(loads.inOrder().stream(), files.stream()).toList();
        if (deliveries.isEmpty()) {
            throw new Refusal(
                    targets.isEmpty()
                            ? "it writes to no target."
                            : "its targets get no change: the session allows none of its rows, or an update has only keys linked.");
        }
        noteUnused(targets);
        applySession(job, name);
        String heading = "The PowerCenter mapping " + mapping.name() + " of the folder " + mapping.folder()
                + (mapping.sessionName().isEmpty() ? "" : ", as " + mapping.sessionName() + " runs it")
                + ".\nreport.md says where this job differs.";
        String text = job.write(heading, deliveries);
        return new Translation(text, job.variables(), job.notes());
    }

    /** The targets and all that is linked to them, each after its inputs. */
    private List<Instance> inOrder(List<Instance> targets) {
        Set<Instance> waiting = new LinkedHashSet<>();
        for (Instance target : targets) {
            List<Instance> upstream = new ArrayList<>(context.upstream(target));
            Collections.reverse(upstream);
            waiting.addAll(upstream);
        }
        List<Instance> order = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Instance ready = waiting.stream()
                    .filter(instance -> instance.links().stream().noneMatch(link -> waiting.contains(link.from())))
                    .findFirst()
                    .orElseThrow(() -> new Refusal("its links go round in a circle."));
            waiting.remove(ready);
            order.add(ready);
        }
        return order;
    }

    private void translate(Instance instance) {
        switch (instance.type()) {
            case Instance.SOURCE -> {
                if (!instance.isFile() && !instance.isTable()) {
                    throw neitherFileNorTable(instance);
                }
            }
            case Sequence.TYPE -> {} // Each of its users numbers its own rows.
            case Qualifier.TYPE -> Qualifier.translate(context, instance);
            case Instance.LOOKUP -> Lookup.translate(context, instance);
            case Formulas.TYPE -> Formulas.translate(context, instance);
            case "Filter" -> Routing.filter(context, instance);
            case "Router" -> Routing.router(context, instance);
            case "Update Strategy" -> Routing.updateStrategy(context, instance);
            case "Input Transformation", "Output Transformation" -> Routing.passThrough(context, instance);
            case "Aggregator" -> Aggregator.translate(context, instance);
            case "Sorter" -> Ordering.sorter(context, instance);
            case "Rank" -> Ordering.rank(context, instance);
            case "Joiner" -> Joiner.translate(context, instance);
            case "Union Transformation" -> Union.translate(context, instance);
            case "Normalizer" -> Normalizer.translate(context, instance);
            case Instance.TARGET -> target(instance);
            default -> throw new Refusal("it is of the type " + instance.type() + ", which a job has no step for.");
        }
    }

    private void target(Instance target) {
        if (target.isFile()) {
            files.add(FileTarget.translate(context, target));
        } else if (target.isTable()) {
            loads.add(target);
        } else {
            throw neitherFileNorTable(target);
        }
    }

    private static Refusal neitherFileNorTable(Instance instance) {
        return new Refusal("it is neither a flat file nor a table, but "
                + (instance.extension().isEmpty() ? instance.definition().get("DATABASETYPE") : instance.extension())
                + ".");
    }

    /** An instance that PowerCenter runs without any link cannot be left out. */
    private void noteUnused(List<Instance> targets) {
        Set<Instance> used = new HashSet<>();
        targets.forEach(target -> used.addAll(context.upstream(target)));
        for (Instance instance : mapping.instances()) {
            if (instance.type().equals("Stored Procedure")
                    && !instance.properties()
                            .get("Stored Procedure Type", "Normal")
                            .equals("Normal")) {
                throw new Refusal("it runs a stored procedure before or after the load.").in(instance.name());
            } else if (!used.contains(instance)) {
                context.note(instance, "it is left out, since no target gets anything from it.");
            }
        }
    }

    private void applySession(JobDraft job, String name) {
        Properties session = mapping.session();
        for (List<String> setting : UNMATCHED) {
            if (!session.get(setting.get(0), setting.get(1)).equalsIgnoreCase(setting.get(1))) {
                job.note("The session's " + setting.get(0) + " is " + session.get(setting.get(0))
                        + ", which the job does not follow.");
            }
        }
        if (session.has("Parameter Filename")) {
            job.note("The session reads parameters from " + session.get("Parameter Filename")
                    + ". Give that file with --param-file.");
        }
        job.ending()
                .put(Key.ON_BAD_ROW, "reject")
                .put(
                        Key.REJECTS,
                        Block.of(Key.FILE, "${" + context.files().folder("REJECT_DIR", "") + "}/" + name + ".bad"));
        if (session.get("Stop on errors").matches("[1-9][0-9]{0,9}")) {
            job.expect(Key.MAX_REJECTS, Long.parseLong(session.get("Stop on errors")) - 1);
        }
    }
}
