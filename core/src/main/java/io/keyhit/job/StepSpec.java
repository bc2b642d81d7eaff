package io.keyhit.job;

import io.keyhit.error.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared step. */
public sealed interface StepSpec {
    /** The expressions in the step. */
    default List<Code> expressions() {
        return List.of();
    }

    private static List<Code> valuesOf(List<Assignment> assignments) {
        List<Code> values = new ArrayList<>();
        for (Assignment assignment : assignments) {
            values.add(assignment.value());
        }
        return values;
    }

    /** A connected lookup. What it leaves null is the lookup's own. */
    record Lookup(
            Text name,
            List<Assignment> with,
            @Nullable List<Text> returned,
            @Nullable Text found) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return valuesOf(with);
        }
    }

    record Derive(List<Assignment> columns) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return valuesOf(columns);
        }
    }

    record Filter(Code condition) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return List.of(condition);
        }
    }

    record Sequence(Text column, @Nullable Code after) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return after == null ? List.of() : List.of(after);
        }
    }

    record Aggregate(List<Text> by, List<Assignment> values) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return valuesOf(values);
        }
    }

    record Sort(List<Text> columns) implements StepSpec {}

    record Repeat(Text column, Code times) implements StepSpec {
        @Override
        public List<Code> expressions() {
            return List.of(times);
        }
    }

    /** Another table's rows, with the {@code returned} columns or else all. */
    record Union(TableSpec table, @Nullable List<Text> returned, Place place) implements StepSpec {}

    /** The tables of the unions among some steps, and of those within them. */
    static List<TableSpec> unitedTables(List<StepSpec> steps) {
        List<TableSpec> tables = new ArrayList<>();
        for (StepSpec step : steps) {
            if (step instanceof Union union) {
                tables.add(union.table());
                tables.addAll(unitedTables(union.table().steps()));
            }
        }
        return tables;
    }
}
