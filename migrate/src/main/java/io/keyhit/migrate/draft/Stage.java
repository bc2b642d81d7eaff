package io.keyhit.migrate.draft;

import io.keyhit.job.Key;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The steps that stand for one transformation, or for a part of one. They follow those of its parents. */
public final class Stage {
    private static final int LONGEST_QUALIFIED = 32;

    private final String label;
    private final List<Stage> parents;
    private final Rows rows;
    /** The nearest stage, maybe this, whose rows are not its parents' one for one. */
    private final Stage origin;

    private final Block table;
    private final int depth;
    private final List<Block> steps = new ArrayList<>();
    private final Set<String> lookups = new LinkedHashSet<>();

    private Stage(String label, List<Stage> parents, Rows rows, boolean isActive, Block table) {
        this.label = label;
        this.parents = parents;
        this.rows = rows;
        this.origin = isActive ? this : parents.get(0).origin;
        this.table = table;
        this.depth = parents.stream().mapToInt(parent -> parent.depth + 1).max().orElse(0);
    }

    public static Stage reading(String label, Block table, Rows rows) {
        return new Stage(label, List.of(), rows, true, table);
    }

    /** A stage that adds columns to the one wide row in which its parents meet. */
    public static Stage widening(String label, List<Stage> parents) {
        if (parents.stream().map(parent -> parent.origin).distinct().count() > 1) {
            throw new Refusal("its ports get different sets of rows, from "
                    + parents.stream().map(parent -> parent.label).distinct().collect(Collectors.joining(" and "))
                    + ".");
        }
        Stage first = parents.get(0);
        return new Stage(label, parents, first.rows, false, first.table);
    }

    /** A stage after this one that changes which rows there are, or their order. */
    public Stage then(String newLabel, Rows newRows) {
        return new Stage(newLabel, List.of(this), newRows, true, table);
    }

    public Stage then(Rows newRows) {
        return then(label, newRows);
    }

    public Stage add(Key kind, Object body) {
        steps.add(Block.of(kind, body));
        return this;
    }

    public Stage filter(String condition) {
        return condition.equalsIgnoreCase("TRUE") ? this : add(Key.FILTER, Script.of(condition));
    }

    public void add(Block step) {
        steps.add(step);
    }

    public void lookUp(String lookup) {
        uses(lookup);
        add(Key.LOOKUP, lookup);
    }

    public void uses(String lookup) {
        lookups.add(lookup);
    }

    /** A name for a new column. */
    public String fresh(String wanted) {
        String qualified = label + "_" + wanted;
        return rows.columns().fresh(wanted, qualified.length() > LONGEST_QUALIFIED ? wanted : qualified);
    }

    /** Computes a column, or replaces it. */
    public Value derive(String column, Value value) {
        Object last = steps.isEmpty() ? null : steps.get(steps.size() - 1).get(Key.DERIVE);
        if (last instanceof Block columns && columns.get(column) == null) {
            columns.put(column, Script.of(value));
        } else {
            add(Key.DERIVE, Block.of(column, Script.of(value)));
        }
        return value.as(column);
    }

    /** The value as a column: itself if it is one, else a new one. */
    public Value column(String wanted, Value value) {
        return rows.columns().has(value.text()) ? value : derive(fresh(wanted), value);
    }

    public Rows rows() {
        return rows;
    }

    /** The keys of the table that the rows come from. All stages of one pipeline have the same block. */
    public Block table() {
        return table;
    }

    String label() {
        return label;
    }

    List<Block> steps() {
        return steps;
    }

    Set<String> lookups() {
        return lookups;
    }

    List<Stage> parents() {
        return parents;
    }

    boolean isActive() {
        return origin.equals(this);
    }

    /** This stage and all that it needs, each after its parents. */
    List<Stage> path() {
        List<Stage> path = new ArrayList<>(List.of(this));
        Set<Stage> seen = new HashSet<>(path);
        for (int i = 0; i < path.size(); i++) {
            path.get(i).parents.stream().filter(seen::add).forEach(path::add);
        }
        path.sort(Comparator.comparingInt(stage -> stage.depth));
        return path;
    }
}
