package io.keyhit.value;

import org.jspecify.annotations.Nullable;

/**
 * Leads back from a column to the table or cache that supplies it, which need not read a column that nothing uses.
 *
 * @param demand tells the supplier that the values are used
 * @param databaseText whether the values are a database's text, which has its own idea of comparing with numbers
 * @param foreign null unless the column comes from another system, which takes it back in the type that it had there
 */
public record Lineage(
        Runnable demand, boolean databaseText, @Nullable Foreign foreign, Provenance provenance) {
    /** A column as another system has it. */
    public interface Foreign {
        /** Says, while the job is planned, that the values are computed with rather than just passed on. It may refuse that. */
        void use();
    }
    /** That of a column that is there in any case. */
    public static final Lineage NONE = new Lineage(
            new Runnable() {
                @Override
                public void run() {}
            },
            false);

    public Lineage(Runnable demand, boolean databaseText) {
        this(demand, databaseText, null);
    }

    public Lineage(Runnable demand, boolean databaseText, @Nullable Foreign foreign) {
        this(demand, databaseText, foreign, Provenance.NONE);
    }

    /** That of values which are computed from columns that have been demanded already. */
    public static Lineage computed(Provenance provenance) {
        return provenance.columns().isEmpty() ? NONE : new Lineage(NONE.demand, false, null, provenance);
    }
}
