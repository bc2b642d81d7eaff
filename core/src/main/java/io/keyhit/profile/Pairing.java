package io.keyhit.profile;

/**
 * An incoming column and one of the reference's that may be equal, under the strictest reading that finds the most.
 *
 * @param index the facet's among the reference's
 * @param found how many of the incoming sample's {@code distinct} values the reference has
 * @param telling whether the values would hardly agree by chance, as small numbers, dates and flags do
 * @param ofTimes whether the values are dates or times, even if they are compared as text
 * @param uniqueness the reference's distinct values for each of its rows that has one
 */
record Pairing(
        Field field,
        Facet facet,
        int index,
        int found,
        int distinct,
        double likeness,
        boolean telling,
        boolean ofTimes,
        double uniqueness) {
    private static final double FEW = 0.1;
    private static final double HALF = 0.5;

    double share() {
        return (double) found / Math.max(1, distinct);
    }

    /** Whether it can stand as a key, or as the main part of one. */
    boolean convinces() {
        if (isOfBound()) {
            return false;
        }
        return likeness >= NameLikeness.SAME_SUBJECT
                ? share() >= FEW
                : share() >= HALF && (telling || likeness >= NameLikeness.GENERIC);
    }

    /** Whether it can be a further part of a key. */
    boolean supports() {
        return convinces() || (!isOfBound() && share() >= HALF && (likeness > 0 || ofTimes));
    }

    /** A weight may well equal some {@code min_weight}, but is meant to lie above one. */
    private boolean isOfBound() {
        return !telling && NameLikeness.isBound(facet.name()) && !NameLikeness.isBound(field.name());
    }

    double score() {
        return share() + likeness + (telling ? HALF : 0) + HALF * uniqueness;
    }

    boolean sharesAColumn(Pairing other) {
        return field.name().equals(other.field.name()) || facet.position() == other.facet.position();
    }
}
