package io.keyhit.plan.bind;

import io.keyhit.dynamic.Roles;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Relation;
import io.keyhit.job.Assignment;
import io.keyhit.job.DynamicSpec;
import io.keyhit.job.Key;
import io.keyhit.job.Text;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The part that each of a reference's columns has in its dynamic cache, as far as all uses of the lookup share it. */
public final class DynamicColumns {
    private final Reference reference;
    private final DynamicSpec spec;
    private final Schema schema;
    /** What a new row's key columns are filled with. */
    private final Map<Integer, Term> keys = new LinkedHashMap<>();

    private final Map<Integer, Assignment> set = new LinkedHashMap<>();
    /** What each column is for, in words, so that none is given two parts. */
    private final Map<Integer, String> parts = new HashMap<>();

    private final int sequence;
    private final int from;
    private final int to;
    private final int flag;

    DynamicColumns(Reference reference, DynamicSpec spec) {
        this.reference = reference;
        this.spec = spec;
        this.schema = reference.schema();
        reference.terms().forEach(this::addKey);
        DynamicSpec.History history = spec.history();
        this.sequence = claim(spec.sequence(), "the sequence");
        this.from = claim(history == null ? null : history.from(), "the start of a version");
        this.to = claim(history == null ? null : history.to(), "the end of a version");
        this.flag = claim(
                history == null || history.current() == null
                        ? null
                        : history.current().column(),
                "the flag of the current version");
        for (Assignment assignment : spec.set()) {
            Term key = keys.get(position(assignment.name()));
            // A new row gets its key in any case.
            if (key == null
                    || !key.expr()
                            .signature()
                            .equals(Parser.parse(assignment.value()).signature())) {
                set.put(claim(assignment.name(), "in set"), assignment);
            }
        }
        parts.keySet().forEach(reference.stored()::keep);
    }

    private void addKey(Term term) {
        if (term.expr() instanceof Expr.Comparison comparison && comparison.relation() == Relation.EQUAL) {
            for (List<Expr> sides : List.of(
                    List.of(comparison.left(), comparison.right()), List.of(comparison.right(), comparison.left()))) {
                Term value = new Term(sides.get(1), term.code(), false);
                if (sides.get(0) instanceof Expr.Name name
                        && isReferenced(name)
                        && value.names().stream().noneMatch(this::isReferenced)) {
                    keys.putIfAbsent(schema.indexOf(name.name()), value);
                    parts.put(schema.indexOf(name.name()), "in the key");
                    return;
                }
            }
        }
        throw term.code()
                .mistake(
                        term.expr().at(),
                        "a dynamic lookup needs equality terms only, each between a column of the reference and a value to fill it with. For versions by date, use history; for any other test, condition.");
    }

    private boolean isReferenced(Expr.Name name) {
        return name.side() != Expr.Side.INCOMING && schema.has(name.name());
    }

    private int position(Text column) {
        return ColumnLists.position(
                column.value(), column.place(), schema, reference.scope().owner());
    }

    private int claim(@Nullable Text column, String part) {
        if (column == null) {
            return -1;
        }
        String other = parts.putIfAbsent(position(column), part);
        if (other != null) {
            throw column.place().mistake(column + " is " + other + ", so it cannot be " + part + " too.");
        }
        return position(column);
    }

    /** The positions of some columns, which must be in {@code set}. */
    private Set<Integer> among(List<Text> columns, Key key) {
        Set<Integer> positions = new TreeSet<>();
        for (Text column : columns) {
            if (!set.containsKey(position(column))) {
                throw column.place().mistake(key + " names " + column + ", which set does not fill. Add it there.");
            }
            positions.add(position(column));
        }
        return positions;
    }

    /** The roles, given how the columns are compared. */
    Roles roles(Roles.@Nullable History history, Map<Integer, Evaluator> compared) {
        Set<Integer> overwritten =
                among(spec.history() == null ? List.of() : spec.history().overwrite(), Key.OVERWRITE);
        Set<Integer> untracked = among(spec.ignoreChanges(), Key.IGNORE_CHANGES);
        untracked.removeAll(overwritten);
        Set<Integer> tracked = new TreeSet<>(set.keySet());
        tracked.removeAll(overwritten);
        tracked.removeAll(untracked);
        return new Roles(
                tracked,
                untracked,
                overwritten,
                among(spec.ignoreNulls(), Key.IGNORE_NULLS),
                notCopied(),
                sequence,
                history,
                compared);
    }

    private Set<Integer> notCopied() {
        Set<Integer> positions = new TreeSet<>();
        JdbcTable table = reference.database();
        for (int position = 0; table != null && spec.writeBack() && position < schema.size(); position++) {
            if (!parts.containsKey(position)
                    && table.relation().facts().fills(schema.column(position).name())) {
                positions.add(position);
            }
        }
        return positions;
    }

    public DynamicSpec spec() {
        return spec;
    }

    /** Each key column with the value that it equals. */
    public Map<Integer, Term> keys() {
        return keys;
    }

    Map<Integer, Assignment> set() {
        return set;
    }

    /** The columns that have a value in the row of a new key. */
    public Set<Integer> filled() {
        return new TreeSet<>(parts.keySet());
    }

    /** -1 if there is none, as for the next three. */
    public int sequence() {
        return sequence;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    int flag() {
        return flag;
    }
}
