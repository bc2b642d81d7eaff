package io.keyhit.dynamic;

import io.keyhit.expression.Evaluator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What each column of a reference is to its dynamic cache. Columns are given by their positions in the reference.
 *
 * @param tracked a change to one of these is an update
 * @param untracked these are written with an update but do not cause one
 * @param overwritten a change to one of these goes to all versions of a key
 * @param keepsValue an incoming NULL leaves these alone
 * @param notCopied a new version is NULL in these, since their values are the database's to give
 * @param sequence the column that numbers new rows, or -1
 * @param compared for each column that is not compared as text, its comparable form, from a batch of the reference
 */
public record Roles(
        Set<Integer> tracked,
        Set<Integer> untracked,
        Set<Integer> overwritten,
        Set<Integer> keepsValue,
        Set<Integer> notCopied,
        int sequence,
        @Nullable History history,
        Map<Integer, Evaluator> compared) {
    /**
     * The columns of a version.
     *
     * @param flag the column that says whether it is current, or -1
     * @param opening the values of {@code to} and the flag in a current version
     * @param closing the value of the flag in any other
     */
    public record History(int from, int to, int flag, Values opening, Values closing) {}

    /**
     * Values for some of the reference's columns.
     *
     * @param compared the comparable forms of those that have one, from a batch with the values in their columns' positions
     */
    public record Values(Map<Integer, Evaluator> values, Map<Integer, Evaluator> compared) {}

    /** The columns that an update may change. */
    public Set<Integer> changeable() {
        Set<Integer> columns = new TreeSet<>(tracked);
        columns.addAll(untracked);
        columns.addAll(overwritten);
        if (history != null) {
            columns.add(history.to());
            columns.add(history.flag());
            columns.remove(-1);
        }
        return columns;
    }
}
