package io.keyhit.plan.bind;

import io.keyhit.expression.Expr;
import io.keyhit.job.DynamicSpec;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a {@code history} without {@code set}, which inserts rows whose attributes are all NULL and never sees a change. */
final class UnfilledColumns {
    private static final int MOST_NAMED = 20;
    private static final String KEYS_ALONE = " To insert keys alone, write set: [].";

    private UnfilledColumns() {}

    /**
     * Returns a warning for one step, or null. It refuses the job if the step is plainly meant to load the dimension: it
     * writes back, it updates, and its rows have columns that are named like the attributes.
     */
    static @Nullable String check(Reference reference, DynamicColumns columns, Sides sides) {
        DynamicSpec spec = columns.spec();
        DynamicSpec.History history = spec.history();
        if (history == null || !spec.omitsSet() || !spec.insert()) {
            return null;
        }
        List<String> unfilled = unfilled(reference, columns);
        if (unfilled.isEmpty()) {
            return null;
        }
        String problem = "lookup " + reference.name() + " has history but no set, so its new rows are NULL in "
                + listed(unfilled) + ", and no change makes a version.";
        List<String> offered = unfilled.stream()
                .filter(name -> sides.isIncoming(new Expr.Name(Expr.Side.UNSAID, name, 0), history.at()))
                .toList();
        if (offered.isEmpty()) {
            return problem + " Name the columns to fill in set." + KEYS_ALONE;
        }
        String message = problem + " Name the columns to fill, as in set: [" + listed(offered) + "]." + KEYS_ALONE;
        if (spec.writeBack() && spec.update()) {
            throw spec.place().mistake(message);
        }
        return message;
    }

    /** The names of the columns that neither the lookup nor the database gives a value in a new row. */
    private static List<String> unfilled(Reference reference, DynamicColumns columns) {
        Schema schema = reference.schema();
        Set<Integer> filled = columns.filled();
        JdbcTable table = columns.spec().writeBack() ? reference.database() : null;
        List<String> names = new ArrayList<>();
        for (int position = 0; position < schema.size(); position++) {
            String name = schema.column(position).name();
            boolean databaseFills = table != null && table.relation().facts().supplies(name);
            if (!filled.contains(position) && !databaseFills && !name.isEmpty()) {
                names.add(name);
            }
        }
        return names;
    }

    private static String listed(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)))
                + (names.size() > MOST_NAMED ? ", ..." : "");
    }
}
