package io.keyhit.job;

import java.util.ArrayList;
import java.util.List;

/** Reads the {@code steps} of a job, a table or a target. */
final class StepReader {
    private static final List<Key> KINDS =
            List.of(Key.LOOKUP, Key.DERIVE, Key.FILTER, Key.SEQUENCE, Key.AGGREGATE, Key.SORT, Key.REPEAT, Key.UNION);
    private static final List<Key> BESIDE_LOOKUP = List.of(Key.WITH, Key.RETURN, Key.FOUND);

    private StepReader() {}

    static List<Key> keys() {
        List<Key> keys = new ArrayList<>(KINDS);
        keys.addAll(BESIDE_LOOKUP);
        return keys;
    }

    static List<StepSpec> read(Section owner, TableReader tables) {
        List<StepSpec> steps = new ArrayList<>();
        for (Node node : owner.items(Key.STEPS)) {
            steps.add(step(new Section(node, "a step", Part.STEP), tables));
        }
        return steps;
    }

    private static StepSpec step(Section step, TableReader tables) {
        List<Key> kinds = new ArrayList<>(KINDS);
        kinds.removeIf(kind -> !step.has(kind));
        if (kinds.size() != 1) {
            throw step.place().mistake("a step is exactly one of " + KINDS + ". Start each step with its own dash.");
        }
        Key kind = kinds.get(0);
        for (Key key : BESIDE_LOOKUP) {
            if (kind != Key.LOOKUP && step.has(key) && !(kind == Key.UNION && key == Key.RETURN)) {
                throw step.place(key).mistake(key + " belongs beside lookup, not beside " + kind + ".");
            }
        }
        Node body = step.get(kind);
        return switch (kind) {
            case LOOKUP ->
                new StepSpec.Lookup(
                        Values.name(body, kind),
                        assignments(step, Key.WITH),
                        step.names(Key.RETURN),
                        step.name(Key.FOUND));
            case DERIVE -> new StepSpec.Derive(Values.assignments(body, kind));
            case FILTER -> new StepSpec.Filter(Values.expression(body, kind));
            case SEQUENCE -> sequence(body);
            case AGGREGATE -> aggregate(body);
            case REPEAT -> repeat(new Section(body, "repeat", Part.REPEAT));
            case UNION ->
                new StepSpec.Union(
                        tables.read(new Section(body, "the union", Part.SOURCE)), step.names(Key.RETURN), body.place());
            default -> sort(body);
        };
    }

    private static List<Assignment> assignments(Section section, Key key) {
        return section.has(key) ? Values.assignments(section.get(key), key) : List.of();
    }

    private static StepSpec sequence(Node body) {
        if (body instanceof Node.Scalar) {
            return new StepSpec.Sequence(Values.name(body, Key.SEQUENCE), null);
        }
        Section sequence = new Section(body, "sequence", Part.SEQUENCE);
        return new StepSpec.Sequence(Values.name(sequence.get(Key.COLUMN), Key.COLUMN), sequence.expression(Key.AFTER));
    }

    private static StepSpec aggregate(Node body) {
        Section aggregate = new Section(body, "aggregate", Part.AGGREGATE);
        StepSpec.Aggregate step =
                new StepSpec.Aggregate(aggregate.namesOrNone(Key.BY), assignments(aggregate, Key.VALUES));
        if (step.by().isEmpty() && step.values().isEmpty()) {
            throw body.place().mistake("aggregate needs by, values or both.");
        }
        return step;
    }

    private static StepSpec sort(Node body) {
        List<Text> columns = Values.names(body, Key.SORT);
        if (columns.isEmpty()) {
            throw body.place().mistake("sort needs at least one column.");
        }
        return new StepSpec.Sort(columns);
    }

    private static StepSpec repeat(Section repeat) {
        return new StepSpec.Repeat(
                Values.name(repeat.get(Key.COLUMN), Key.COLUMN), Values.expression(repeat.get(Key.TIMES), Key.TIMES));
    }
}
