package io.keyhit.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key for one lookup.
 *
 * @param period what else tells the reference's rows apart, if equality does not
 * @param unique whether the reference's sampled rows differ in the whole key
 * @param rivals the incoming columns that would serve about as well as one that was chosen
 */
record Proposal(List<Pairing> equal, @Nullable Period period, boolean unique, List<String> rivals) {
    /**
     * A range that holds an incoming value or, without an upper bound, the latest row as of that value.
     *
     * @param lower the index of a facet of the reference
     * @param upper likewise, or -1
     * @param inclusive whether the range holds its upper bound
     */
    record Period(Field value, int lower, int upper, boolean inclusive) {
        static final int NONE = -1;
    }
}
