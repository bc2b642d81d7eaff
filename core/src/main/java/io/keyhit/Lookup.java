package io.keyhit;

import io.keyhit.error.KeyhitException;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reference and how rows are matched against it. It can be part of a {@link Job}, or be {@linkplain #open(String...) opened} and
 * probed on its own.
 *
 * <pre>{@code
 * try (OpenLookup customers = Lookup.in(Table.file(path)).match("customer_id").open()) {
 *     customers.find("007").ifPresent(row -> greet(row.text("name")));
 * }
 * }</pre>
 */
public final class Lookup extends Declaration<Lookup> {
    private Lookup(List<Node.Entry> entries) {
        super(entries);
    }

    @Override
    Lookup copyWith(List<Node.Entry> others) {
        return new Lookup(others);
    }

    /** A lookup in that reference. */
    public static Lookup in(Table reference) {
        return new Lookup(reference.entries());
    }

    /** Adds terms that must all hold: a column that is equal on both sides, or a condition such as {@code day BETWEEN starts AND ends}. */
    public Lookup match(String... terms) {
        return withItems(Key.MATCH, terms);
    }

    /** Returns these columns, each as {@code city} or {@code city AS town}, rather than all that the terms do not name. */
    public Lookup returning(String... columns) {
        return with(Key.RETURN, List.of(columns));
    }

    /** Orders several matches by reference columns, each with an optional {@code DESC}. */
    public Lookup orderBy(String... columns) {
        return with(Key.ORDER_BY, List.of(columns));
    }

    /** Chooses among several matches: {@code first}, {@code last}, {@code any}, {@code all}, {@code reject} or {@code fail}. */
    public Lookup onMultiple(String choice) {
        return with(Key.ON_MULTIPLE, choice);
    }

    /** Says what becomes of a row without a match: {@code continue}, {@code drop}, {@code reject} or {@code fail}. */
    public Lookup onMiss(String action) {
        return with(Key.ON_MISS, action);
    }

    /** Gives a returned column a value for rows without a match. Null is NULL, and a string is always text. */
    public Lookup orDefault(String column, @Nullable Object value) {
        return withEntry(Key.DEFAULT, column, value);
    }

    /** Matches text whatever its letter case. */
    public Lookup ignoreCase() {
        return with(Key.IGNORE_CASE, true);
    }

    /** Keeps the built cache in a file of that name, which jobs and programs then open without loading the reference. */
    public Lookup persist(String name) {
        return with(Key.PERSIST, name);
    }

    /** As {@link #open(Options, String...)}, with the default options. */
    public OpenLookup open(String... incoming) {
        return open(Options.defaults(), incoming);
    }

    /**
     * Loads the reference.
     *
     * @param incoming the values that a probe gives, in order: each a name that the terms use, or {@code name: type}. They
     *     may be left out if each term is just a name
     * @throws KeyhitException if the lookup is wrong, or its reference cannot be read
     */
    public OpenLookup open(Options options, String... incoming) {
        return Job.empty().lookup("reference", this).open("reference", options, incoming);
    }
}
