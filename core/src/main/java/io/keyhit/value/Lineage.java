package io.keyhit.value;

/**
 * Leads back from a column to the table or cache that supplies it, which need not read a column that nothing uses.
 *
 * @param demand tells the supplier that the values are used
 * @param databaseText whether the values are a database's text, which has its own idea of comparing with numbers
 */
public record Lineage(Runnable demand, boolean databaseText) {
    /** That of a column that is there in any case. */
    public static final Lineage NONE = new Lineage(
            new Runnable() {
                @Override
                public void run() {}
            },
            false);
}
