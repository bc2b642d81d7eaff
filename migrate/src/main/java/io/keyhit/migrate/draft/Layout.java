package io.keyhit.migrate.draft;

import io.keyhit.job.Key;
import io.keyhit.migrate.graph.Refusal;
import io.keyhit.profile.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lays a graph of stages out as a job: the steps that all rows take, and then each target's own. */
final class Layout {
    private final JobDraft job;
    private final Set<String> changedCaches = new HashSet<>();

    Layout(JobDraft job) {
        this.job = job;
    }

    /** The keys {@code steps} and {@code targets}. The first delivery's table is the job's source. */
    Block flow(List<Delivery> deliveries) {
        Block source = deliveries.get(0).stage().table();
        List<Stage> shared = shared(deliveries.stream()
                .map(Delivery::stage)
                .filter(stage -> stage.table().equals(source))
                .toList());
        Block flow = Block.of(Key.STEPS, steps(shared, false));
        List<Block> targets = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            targets.add(
                    delivery.stage().table().equals(source)
                            ? ofSource(delivery, shared)
                            : ofOtherTable(delivery, shared.get(shared.size() - 1)));
        }
        return targets.size() == 1 ? flow.put(Key.TARGET, targets.get(0)) : flow.put(Key.TARGETS, targets);
    }

    /** The stages that all ends need, and those that several do and that leave the others' rows alone. */
    private static List<Stage> shared(List<Stage> ends) {
        Map<Stage, Integer> users = new LinkedHashMap<>();
        ends.forEach(end -> end.path().forEach(stage -> users.merge(stage, 1, Integer::sum)));
        Set<Stage> shared = new LinkedHashSet<>();
        users.forEach((stage, count) -> {
            if (count == ends.size() || (count > 1 && !stage.isActive() && shared.containsAll(stage.parents()))) {
                shared.add(stage);
            }
        });
        return List.copyOf(shared);
    }

    private Block ofSource(Delivery delivery, List<Stage> shared) {
        List<Stage> own = new ArrayList<>(delivery.stage().path());
        own.removeAll(new HashSet<>(shared));
        List<Block> steps = steps(own, false);
        Block target = start(delivery);
        if (!steps.isEmpty() && steps.get(0).get(Key.FILTER) instanceof Script condition) {
            target.put(Key.WHEN, condition)
                    .about(target.comment() + ", after " + steps.remove(0).comment());
        }
        List<String> columns = new ArrayList<>();
        delivery.columns().forEach((field, column) -> columns.add(Delivery.named(column, Quoting.name(field))));
        return target.putAny(Key.STEPS, steps).put(Key.COLUMNS, columns);
    }

    private Block ofOtherTable(Delivery delivery, Stage last) {
        List<String> returned = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        delivery.columns().forEach((field, column) -> {
            String name = last.rows().columns().fresh(field);
            returned.add(Delivery.named(column, name));
            columns.add(Delivery.named(name, Quoting.name(field)));
        });
        Block target = start(delivery);
        return target.about(target.comment() + " takes none of the source's rows, but those of another table")
                .put(Key.WHEN, Script.of("FALSE"))
                .put(
                        Key.STEPS,
                        List.of(Block.of(Key.UNION, asTable(delivery.stage())).put(Key.RETURN, returned)))
                .put(Key.COLUMNS, columns);
    }

    private static Block start(Delivery delivery) {
        return new Block().putAll(delivery.location()).about(delivery.stage().label());
    }

    Block asTable(Stage stage) {
        return new Block().putAll(stage.table()).putAny(Key.STEPS, steps(stage.path(), true));
    }

    private List<Block> steps(List<Stage> stages, boolean ofOtherTable) {
        List<Block> steps = new ArrayList<>();
        String label = "";
        for (Stage stage : stages) {
            if (ofOtherTable || !stage.rows().canReject()) {
                stage.lookups().forEach(this::failOnSeveral);
            }
            for (Block step : stage.steps()) {
                Block copy = new Block().putAll(step).about(stage.label().equals(label) ? "" : stage.label());
                if (step.get(Key.LOOKUP) instanceof String name
                        && job.lookup(name).get(Key.DYNAMIC) != null) {
                    copy.put(Key.LOOKUP, ownCache(name, stage, ofOtherTable));
                }
                steps.add(copy);
                label = stage.label();
            }
        }
        return steps;
    }

    private void failOnSeveral(String name) {
        Block lookup = job.lookup(name);
        if ("reject".equals(lookup.get(Key.ON_MULTIPLE))) {
            lookup.put(Key.ON_MULTIPLE, "fail");
            job.note(
                    name
                            + ": a row with several matches stops the job, which cannot reject it there. PowerCenter skips it.");
        }
    }

    /** Targets that repeat a dynamic lookup's step must not change one cache twice. */
    private String ownCache(String name, Stage stage, boolean ofOtherTable) {
        if (ofOtherTable) {
            throw new Refusal(
                            "its dynamic cache is changed by rows that the job would read beside its source's, for a join, a union or a second pipeline.")
                    .in(stage.label());
        }
        return changedCaches.add(name) ? name : job.lookup(name, job.lookup(name));
    }
}
