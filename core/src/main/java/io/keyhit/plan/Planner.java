package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.Wording;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Strategy;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.step.Room;
import io.keyhit.strategy.SparseAtFirst;
import io.keyhit.table.jdbc.JdbcTable;
import org.jspecify.annotations.Nullable;

/** Chooses each lookup's strategy: the job's own, which must be able to serve; else the command's, if it can; else the cheapest. */
final class Planner {
    /** So many probes tell how often keys repeat. */
    private static final int TELLING_PROBES = 6000;

    private final Obstacles obstacles;
    private final Room room;

    Planner(Obstacles obstacles, Room room) {
        this.obstacles = obstacles;
        this.room = room;
    }

    Obstacles obstacles() {
        return obstacles;
    }

    /** A guess, or -1. */
    long sourceRows() {
        return obstacles.source().estimatedRows();
    }

    /** The smaller references should be asked about first, since they are promised memory in that order. */
    StrategyChoice choose(Reference reference, Estimate estimate) {
        LookupSpec.Wish wish = reference.spec().strategy();
        Strategy wanted = wish == null ? obstacles.asked() : wish.strategy();
        String obstacle = obstacles.to(wanted, reference);
        if (obstacle != null && wish != null) {
            throw wish.place()
                    .mistake("the strategy " + wanted + " cannot serve lookup " + reference.name() + ": " + obstacle
                            + ". Without strategy, Keyhit chooses one that can.");
        }
        if (obstacle == null && wanted != Strategy.AUTO) {
            return new StrategyChoice(wanted, wish == null ? "the command asks for it" : "the job asks for it", false);
        }
        StrategyChoice cheapest = cheapest(reference, estimate);
        return obstacle == null
                ? cheapest
                : new StrategyChoice(
                        cheapest.strategy(),
                        cheapest.reason() + " (" + wanted + " cannot serve it: " + obstacle + ")",
                        true);
    }

    private StrategyChoice cheapest(Reference reference, Estimate estimate) {
        if (reference.lastingKind() != null) {
            return free(Strategy.CACHED, "it is " + reference.lastingKind());
        }
        if (!reference.spec().blockingKey().isEmpty() && serves(Strategy.BLOCKED, reference)) {
            return free(Strategy.BLOCKED, "it has a blocking_key");
        }
        if (estimate.rows() < 0) {
            return free(Strategy.CACHED, "the size of its reference is not known, and most fit in memory");
        }
        boolean fits = estimate.bytes() <= room.unpromised() || estimate.isUpperBound();
        StrategyChoice partial = reference.database() != null && serves(Strategy.SPARSE, reference)
                ? asking(reference, estimate, fits)
                : gathering(reference, estimate, fits);
        if (partial != null) {
            return partial;
        }
        if (fits) {
            return free(Strategy.CACHED, "its reference fits in memory, and loading it once is the quickest way");
        }
        String reason = "its reference, " + estimate + ", does not fit in the "
                + Wording.bytes(Math.max(0, room.unpromised())) + " that are left for caches";
        return serves(Strategy.MERGE, reference)
                ? free(Strategy.MERGE, "both tables are sorted, and " + reason)
                : free(serves(Strategy.PARTITIONED, reference) ? Strategy.PARTITIONED : Strategy.CACHED, reason);
    }

    /** Sparse, if that is or may be quicker. A source of many rows may have few keys, which a short trial shows. */
    private @Nullable StrategyChoice asking(Reference reference, Estimate estimate, boolean fits) {
        for (Access access : reference.accesses()) {
            if (reference.keyQuery(access).equalities().isEmpty()) {
                return null;
            }
        }
        double loading = Costs.ofLoading(estimate.rows()) * (fits ? 1 : 2);
        if (loading < Costs.ofAsking(1, estimate.rows(), true) && fits) {
            return null;
        }
        boolean indexed = isIndexed(reference);
        long probes = sourceRows();
        if (probes >= 0 && Costs.ofAsking((double) probes, estimate.rows(), indexed) < loading) {
            return free(
                    Strategy.SPARSE,
                    "about " + Wording.count(probes, "source row") + " need few of the "
                            + Wording.number(estimate.rows()) + " in its reference"
                            + (indexed ? ", which has an index for them" : ""));
        }
        boolean worthATrial = fits && 10 * Costs.ofAsking(TELLING_PROBES, estimate.rows(), indexed) < loading;
        return worthATrial || (indexed && probes < 0)
                ? free(
                        Strategy.SPARSE,
                        "its reference is large, and the keys may be few; it becomes cached if they prove many")
                : null;
    }

    /** Whether the database can find each access's keys by an index. A view or a query is taken to have none. */
    static boolean isIndexed(Reference reference) {
        JdbcTable table = requireNonNull(reference.database());
        return reference.accesses().stream()
                .allMatch(access -> table.relation()
                        .facts()
                        .hasIndexOn(reference.keyQuery(access).indexableKeys()));
    }

    /** When a sparse lookup that Keyhit chose should load its reference after all. */
    SparseAtFirst.Judge judge(Reference reference, Estimate estimate) {
        boolean indexed = isIndexed(reference);
        double loading = Costs.ofLoading(estimate.rows());
        long allProbes = sourceRows();
        return (probes, keys, rows) -> {
            double spent = Costs.ofAsking((double) keys, estimate.rows(), indexed) + Costs.ofLoading(rows);
            // Once the source has proved longer than it seemed, only what has been spent is a guide.
            if (probes >= allProbes) {
                return spent > loading / 2;
            }
            return probes >= TELLING_PROBES
                    && keys > 0
                    && spent / keys * (Costs.expectedKeys(probes, keys, allProbes) - keys) > loading;
        };
    }

    private @Nullable StrategyChoice gathering(Reference reference, Estimate estimate, boolean fits) {
        long probes = sourceRows();
        if (probes < 0 || !Costs.prefersBlocked(probes, estimate.rows(), 0) || !serves(Strategy.BLOCKED, reference)) {
            return null;
        }
        // Each use reads the reference again.
        Pipeline.Applied step =
                requireNonNull(obstacles.main().stepOf(reference.sites().get(0)));
        boolean quicker = reference.sites().size() == 1
                && Costs.prefersBlocked(
                        probes, estimate.rows(), obstacles.main().applied().indexOf(step));
        boolean smaller = !fits && 2.0 * estimate.bytes() * probes / estimate.rows() <= room.unpromised();
        return (fits && quicker) || smaller
                ? free(
                        Strategy.BLOCKED,
                        "about " + Wording.count(probes, "source row") + " need few of the "
                                + Wording.number(estimate.rows()) + " in its reference")
                : null;
    }

    private boolean serves(Strategy strategy, Reference reference) {
        return obstacles.to(strategy, reference) == null;
    }

    private static StrategyChoice free(Strategy strategy, String reason) {
        return new StrategyChoice(strategy, reason, true);
    }
}
