package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import java.util.Arrays;
import java.util.List;

/** Sends each row to the targets that want it. */
public final class Router implements Operator {
    /** A route that takes every row. */
    public static final int ALWAYS = -1;

    /** A route that takes the rows that meet no other route's condition. */
    public static final int OTHERWISE = -2;

    /** {@code condition} is the position of a boolean column, {@link #ALWAYS} or {@link #OTHERWISE}. */
    public record Route(int condition, Operator target) {}

    private final List<Route> routes;
    private final int width;
    private final Tally tally;

    /** The first {@code width} columns are handed on; the conditions' columns follow them. */
    public Router(List<Route> routes, int width, Tally tally) {
        this.routes = routes;
        this.width = width;
        this.tally = tally;
    }

    /** For each route, the rows that it takes. */
    List<Selection> rowsByRoute(Batch batch) {
        Selection unclaimed = unclaimed(batch);
        return routes.stream().map(route -> rows(route, batch, unclaimed)).toList();
    }

    /** The rows that meet no route's condition. */
    private Selection unclaimed(Batch batch) {
        Selection unclaimed = batch.rows();
        for (Route route : routes) {
            unclaimed =
                    route.condition() < 0 ? unclaimed : condition(batch, route).whereNot(true, unclaimed);
        }
        return unclaimed;
    }

    private static Selection rows(Route route, Batch batch, Selection unclaimed) {
        return switch (route.condition()) {
            case ALWAYS -> batch.rows();
            case OTHERWISE -> unclaimed;
            default -> condition(batch, route).where(true, batch.rows());
        };
    }

    @Override
    public void push(Batch batch, Lane lane) {
        Selection unclaimed = unclaimed(batch);
        boolean catchesAll = false;
        for (Route route : routes) {
            catchesAll |= route.condition() < 0;
        }
        int dropped = catchesAll ? 0 : unclaimed.count();
        tally.add(Tally.Event.DROPPED, dropped);
        tally.add(Tally.Event.ADDED, dropped - batch.rows().count());

        Vector[] columns = Arrays.copyOf(batch.columns(), width);
        RowFailure earliest = null;
        for (Route route : routes) {
            Selection rows = rows(route, batch, unclaimed);
            tally.add(Tally.Event.ADDED, rows.count());
            try {
                route.target()
                        .push(new Batch(columns, rows, batch.origin(), batch.endsChunk() && earliest == null), lane);
            } catch (RowFailure failure) {
                earliest = earliest == null || failure.isBefore(earliest) ? failure : earliest;
            }
        }
        if (earliest != null) {
            throw earliest;
        }
    }

    private static BooleanVector condition(Batch batch, Route route) {
        return (BooleanVector) batch.column(route.condition());
    }

    @Override
    public void finish() {
        for (Route route : routes) {
            route.target().finish();
        }
    }
}
