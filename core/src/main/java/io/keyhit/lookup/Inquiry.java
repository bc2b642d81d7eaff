package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one batch asks of a lookup, and how far each of its rows has got. */
public final class Inquiry {
    /** The state of a row without hits. A positive state is a number of hits. */
    public static final int MISS = 0;

    public static final int UNMET = -1;
    static final int NOT_PROBED = -2;

    private final Matcher matcher;
    private final Batch incoming;
    private final Selection rows;
    private final int[] states;
    private final Probes probes;

    /** Evaluates the incoming side: the lookup's inputs, the part of its condition that needs no probe, and its terms. */
    public Inquiry(Lookup lookup, Batch batch, Selection selected, @Nullable Lane lane) {
        this.matcher = lookup.matcher();
        this.rows = selected;
        this.incoming = batch.withColumns(Terms.evaluate(lookup.inputs(), batch, batch.sound(selected)));
        this.states = new int[batch.size()];
        Selection wanted = incoming.sound(selected);
        if (lookup.precondition() != null) {
            wanted = lookup.precondition().select(incoming, wanted);
            Arrays.fill(states, NOT_PROBED);
            for (int i = 0; i < wanted.count(); i++) {
                states[wanted.row(i)] = MISS;
            }
        }
        Terms.Values values = lookup.terms().evaluate(incoming, wanted);
        Selection matchable = values.rows();
        for (Vector bound : values.bounds()) {
            matchable = bound.notNull(matchable);
        }
        this.probes = new Probes(values.keys(), values.bounds(), matchable, incoming, lane);
        lookup.matcher().notice(probes);
    }

    /** The lookup's inputs. It shares its errors with the batch that they came from. */
    public Batch incoming() {
        return incoming;
    }

    public Selection rows() {
        return rows;
    }

    public Probes probes() {
        return probes;
    }

    Matcher matcher() {
        return matcher;
    }

    /** Those of some rows that have missed. */
    Selection missed(Selection selected) {
        int[] missed = new int[selected.count()];
        int count = 0;
        for (int i = 0; i < missed.length; i++) {
            int state = states[selected.row(i)];
            missed[count] = selected.row(i);
            count += ~(state | -state) >>> 31;
        }
        return selected.subset(missed, count);
    }

    /** Forgets what has been found, so that the probes can be made again. */
    void restart() {
        for (int i = 0; i < probes.rows().count(); i++) {
            states[probes.rows().row(i)] = MISS;
        }
    }

    /** A view, by row, for whoever finds the matches to fill in. */
    public int[] states() {
        return states;
    }
}
