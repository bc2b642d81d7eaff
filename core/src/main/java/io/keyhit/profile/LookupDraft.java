package io.keyhit.profile;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.Wording;
import io.keyhit.value.Inference;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One lookup of a starter job, as it is to be written. */
final class LookupDraft {
    private static final int GUESSES = 3;

    private final StarterJob.Input input;
    private final String name;
    private final Sheet reference;

    /** The {@link Names#key}s of the columns that come in. */
    private final Set<String> incoming;

    private final List<String> comments = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private final List<String> terms = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private final Map<String, String> types = new LinkedHashMap<>();

    /** The name that each returned column gets, by its position. */
    private final Map<Integer, String> returned = new LinkedHashMap<>();

    private boolean proposed;

    LookupDraft(StarterJob.Input input, String name, Sheet reference, Set<String> incoming) {
        this.input = input;
        this.name = name;
        this.reference = reference;
        this.incoming = Set.copyOf(incoming);
    }

    /** Takes a key, and adds the names of the columns that the lookup then adds to {@code taken}. */
    void propose(Proposal key, Trial trial, Set<String> taken) {
        proposed = true;
        Set<Integer> matched = new HashSet<>();
        for (Pairing part : key.equal()) {
            comments.add(evidence(part) + ".");
            terms.add(term(part));
            compareAs(part.field(), part.facet(), true);
            matched.add(part.facet().position());
        }
        if (key.equal().size() > 1) {
            comments.add("It takes these together to tell the reference's rows apart.");
        }
        List<Reading> readings =
                key.equal().stream().map(part -> part.facet().reading()).toList();
        if (readings.contains(Reading.CASELESS)) {
            settings.add("ignore_case: true  # More keys match without their letter case.");
        }
        if (input.isTable() && (readings.contains(Reading.TRIMMED) || readings.contains(Reading.CASELESS))) {
            settings.add("trim: true  # Blanks around a key do not count.");
        }
        if (key.period() != null) {
            addPeriod(key.period(), trial, matched);
        }
        if (!key.unique()) {
            doubts.add(
                    "some rows of the reference have the same key, and the first is taken. Say which is meant with on_multiple or order_by.");
        }
        if (!key.rivals().isEmpty()) {
            doubts.add("check the match, which " + Wording.list(key.rivals()) + " would fit as well.");
        }
        Schema schema = reference.table().schema();
        for (int position = 0; position < schema.size(); position++) {
            String column = schema.column(position).name();
            if (!matched.contains(position) && !column.isBlank()) {
                returned.put(
                        position,
                        StarterJob.free(taken.contains(Names.key(column)) ? name + "_" + column : column, taken));
            }
        }
        if (returned.isEmpty()) {
            settings.add("found: " + Quoting.scalar(StarterJob.free("in_" + name, taken))
                    + "  # The reference has no other column.");
        }
    }

    private void addPeriod(Proposal.Period period, Trial trial, Set<Integer> matched) {
        Facet lower = reference.facets().get(period.lower());
        String value = incomingName(period.value());
        compareAs(period.value(), lower, false);
        matched.add(lower.position());
        if (period.upper() == Proposal.Period.NONE) {
            comments.add("A key has several rows: the one with the last " + lower.name() + " up to "
                    + period.value().name() + " is taken.");
            terms.add(value + " >= " + referenceName(lower));
            settings.add("order_by: [" + Quoting.scalar(Quoting.name(lower.name()) + " DESC") + "]");
            return;
        }
        Facet upper = reference.facets().get(period.upper());
        compareAs(period.value(), upper, false);
        matched.add(upper.position());
        comments.add("The ranges from " + lower.name() + " to " + upper.name() + " tell the rows apart"
                + (period.inclusive() ? "." : ", each ending where the next starts."));
        terms.addAll(
                period.inclusive()
                        ? List.of(value + " BETWEEN " + referenceName(lower) + " AND " + referenceName(upper))
                        : List.of(value + " >= " + referenceName(lower), value + " < " + referenceName(upper)));
        if (trial.lacksBoth(period.lower(), period.upper())) {
            settings.add("null_bounds: open  # A row with neither bound matches every value.");
        }
    }

    /** Declares what Keyhit would not take by itself: it never converts a database's text, nor untyped text for an equality. */
    private void compareAs(Field field, Facet facet, boolean equality) {
        if (facet.reading().isText()) {
            return;
        }
        Facet other = field.facet();
        Type type = facet.reading().isTime() ? Inference.widerTime(facet.type(), other.type()) : Type.NUMBER;
        String declared = new ColumnType(type, "", null).name();
        if (other.column().type() == Type.TEXT) {
            field.types().put(other.name(), declared);
        }
        Type own = facet.column().type();
        if (own == Type.TEXT
                || (equality && own == Type.UNTYPED && other.column().type() == Type.UNTYPED)) {
            types.put(facet.name(), declared);
        }
    }

    /** Leaves the lookup out, with the best guesses for whoever knows the data. */
    void giveUp(List<Pairing> guesses) {
        List<Pairing> best = guesses.stream().limit(GUESSES).toList();
        doubts.add("no key is convincing, so the job leaves it out. "
                + (best.isEmpty()
                        ? "No two columns have a value or a name in common."
                        : "Best guesses: " + best.stream().map(this::term).collect(Collectors.joining("; ")) + "."));
        best.forEach(guess -> comments.add(
                evidence(guess) + (guess.found() > 0 && guess.uniqueness() < 1 ? ", where they repeat." : ".")));
        terms.add(best.isEmpty() ? "INPUT_COLUMN = REFERENCE_COLUMN" : term(best.get(0)));
    }

    private static String evidence(Pairing pairing) {
        return pairing.facet().name() + " has " + Wording.number(pairing.found()) + " of the "
                + Wording.count(pairing.distinct(), "value") + " seen in the incoming "
                + pairing.field().name();
    }

    private String term(Pairing pairing) {
        String column = pairing.facet().name();
        return Names.same(pairing.field().name(), column)
                        && Quoting.name(column).equals(column)
                ? column
                : incomingName(pairing.field()) + " = " + referenceName(pairing.facet());
    }

    private String incomingName(Field field) {
        return (reference.table().schema().has(field.name()) ? "in." : "") + Quoting.name(field.name());
    }

    private String referenceName(Facet facet) {
        return (incoming.contains(Names.key(facet.name())) ? "ref." : "") + Quoting.name(facet.name());
    }

    void doubt(String doubt) {
        doubts.add(doubt);
    }

    /** What the user has to check, each with the lookup's name. */
    List<String> doubts() {
        return doubts.stream()
                .map(doubt -> Quoting.oneLine("lookup " + name + ": " + doubt))
                .toList();
    }

    boolean isProposed() {
        return proposed;
    }

    Map<String, String> types() {
        return types;
    }

    Map<Integer, String> returned() {
        return returned;
    }

    /** Its lines under {@code lookups}. */
    List<String> lines() {
        List<String> body = new ArrayList<>(input.lines());
        body.addAll(StarterJob.typeLines(types));
        body.add("match: " + list(terms));
        body.addAll(settings);
        if (!returned.isEmpty()) {
            body.add("return: "
                    + list(returned.entrySet().stream().map(this::returnedItem).toList()));
        }
        List<String> lines = new ArrayList<>();
        doubts.forEach(doubt -> lines.add("# Note: " + Quoting.oneLine(doubt)));
        comments.forEach(comment -> lines.add("# " + Quoting.oneLine(comment)));
        String prefix = proposed ? "" : "# ";
        lines.add(prefix + Quoting.scalar(name) + ":");
        body.forEach(line -> lines.add(prefix + "  " + line));
        return lines;
    }

    private String returnedItem(Map.Entry<Integer, String> item) {
        String column = reference.table().schema().column(item.getKey()).name();
        return column.equals(item.getValue()) ? column : Quoting.name(column) + " AS " + Quoting.name(item.getValue());
    }

    private static String list(List<String> items) {
        return items.stream().map(Quoting::scalar).collect(Collectors.joining(", ", "[", "]"));
    }
}
