package io.keyhit.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses one reference's key: the best pair of columns, and as little more as makes the reference's rows unique. */
final class KeyFinder {
    private static final int MOST_ANCHORS = 3;
    private static final int MOST_FURTHER_PARTS = 5;

    /** The share of the hits that a key must keep when it gets a further part. */
    private static final double KEPT = 0.5;

    /** The same for a date, which as-of serves better unless nearly every day is there. */
    private static final double KEPT_BY_DATE = 0.9;

    private static final double NEARLY_UNIQUE = 0.98;
    private static final double MOSTLY_UNIQUE = 0.6;

    /** How near in score a rival comes. */
    private static final double MARGIN = 0.15;

    /** A key, and the samples that it was tried on. */
    record Found(Proposal proposal, Trial trial) {}

    private final List<Field> incoming;
    private final int inputRows;
    private final Sheet reference;
    private final String table;
    private final List<Pairing> pairings;

    KeyFinder(List<Field> incoming, int inputRows, Sheet reference, String table, boolean isFile) {
        this.incoming = incoming;
        this.inputRows = inputRows;
        this.reference = reference;
        this.table = table;
        this.pairings = Pairings.of(incoming, reference, table, isFile);
    }

    /** All pairs of columns that have anything in common, the best first. */
    List<Pairing> guesses() {
        return pairings;
    }

    /** Null if no key convinces. */
    @Nullable
    Found find() {
        Found repeating = null;
        for (Pairing anchor :
                pairings.stream().filter(Pairing::convinces).limit(MOST_ANCHORS).toList()) {
            // A key by name whose values repeat is worth more than a lesser column that happens to be unique.
            if (repeating != null
                    && anchor.score() < repeating.proposal().equal().get(0).score() - MARGIN) {
                break;
            }
            Trial trial = new Trial(reference, anchor, inputRows);
            Proposal proposal = around(anchor, trial);
            if (proposal != null) {
                return new Found(withRivals(proposal), trial);
            }
            if (repeating == null
                    && (anchor.uniqueness() >= MOSTLY_UNIQUE
                            || NameLikeness.isOfKey(anchor.facet().name()))) {
                repeating = new Found(withRivals(new Proposal(List.of(anchor), null, false, List.of())), trial);
            }
        }
        if (repeating != null) {
            return repeating;
        }
        Trial trial = new Trial(reference, null, inputRows);
        PeriodFinder periods = new PeriodFinder(trial, reference, table, incoming, List.of());
        Proposal proposal = periods.range();
        return proposal == null ? null : new Found(proposal, trial);
    }

    private @Nullable Proposal around(Pairing anchor, Trial trial) {
        long hits = trial.hits(List.of(anchor), null);
        List<List<Pairing>> keys = keysWith(anchor);
        keys.removeIf(key -> trial.hits(key, null) < (addsTime(key) ? KEPT_BY_DATE : KEPT) * hits);
        List<List<Pairing>> timeless =
                keys.stream().filter(key -> !addsTime(key)).toList();
        Supplier<Stream<PeriodFinder>> periods =
                () -> timeless.stream().map(key -> new PeriodFinder(trial, reference, table, incoming, key));
        return unique(timeless, trial, 1)
                .or(() -> periods.get()
                        .map(PeriodFinder::range)
                        .filter(Objects::nonNull)
                        .findFirst())
                .or(() -> unique(keys, trial, 1))
                .or(() -> periods.get()
                        .map(PeriodFinder::asOf)
                        .filter(Objects::nonNull)
                        .findFirst())
                .or(() -> unique(keys, trial, NEARLY_UNIQUE))
                .orElse(null);
    }

    private static boolean addsTime(List<Pairing> key) {
        return key.stream().skip(1).anyMatch(Pairing::ofTimes);
    }

    private static Optional<Proposal> unique(List<List<Pairing>> keys, Trial trial, double least) {
        return keys.stream()
                .filter(key -> trial.uniqueness(key) >= least)
                .findFirst()
                .map(key -> new Proposal(key, null, least == 1, List.of()));
    }

    /** The anchor with each choice of further parts, the shortest first. */
    private List<List<Pairing>> keysWith(Pairing anchor) {
        List<List<Pairing>> keys = new ArrayList<>(List.of(List.of(anchor)));
        for (Pairing part : pairings.stream()
                .filter(other -> other.supports() && !other.sharesAColumn(anchor))
                .limit(MOST_FURTHER_PARTS)
                .toList()) {
            for (List<Pairing> key : List.copyOf(keys)) {
                if (key.stream().noneMatch(part::sharesAColumn)) {
                    keys.add(Stream.concat(key.stream(), Stream.of(part)).toList());
                }
            }
        }
        keys.sort(Comparator.comparingInt(List::size));
        return keys;
    }

    private Proposal withRivals(Proposal proposal) {
        Pairing anchor = proposal.equal().get(0);
        Stream<String> rivals = pairings.stream()
                .filter(other -> other.facet().position() == anchor.facet().position())
                .filter(other -> other.score() >= anchor.score() - MARGIN
                        || (anchor.likeness() == NameLikeness.GENERIC && other.share() >= anchor.share()))
                .map(other -> other.field().name())
                .filter(name -> proposal.equal().stream()
                        .noneMatch(part -> part.field().name().equals(name)));
        return new Proposal(
                proposal.equal(),
                proposal.period(),
                proposal.unique(),
                Stream.concat(rivals, proposal.rivals().stream()).toList());
    }
}
