package io.keyhit.pushdown;

import static java.util.Objects.requireNonNull;

import io.keyhit.step.Tally;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.table.jdbc.load.Load;
import io.keyhit.table.jdbc.load.LoadPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A whole job as one INSERT ... SELECT, so that no row leaves the database. */
public final class Insertion {
    /**
     * A condition that a row must meet to go on.
     *
     * @param links how many of the join's links come before it
     */
    public record Gate(Sql condition, int links) {}

    private final Join join;
    private final List<Gate> gates;
    private final LoadPlan target;
    private final Sql query;

    /** Takes a value for each of the target's columns, or throws an {@link Obstacle}. */
    public Insertion(Join join, List<Gate> gates, List<Value> values, LoadPlan target) {
        this.join = join;
        this.gates = gates;
        this.target = target;
        Fitting fitting = new Fitting(join.idiom());
        List<Sql> items = new ArrayList<>();
        for (SqlColumn column : target.columns()) {
            if (target.table().hasDeclaredCheck(column)) {
                throw new Obstacle("Keyhit has to check the values for column " + column.name());
            }
            items.add(fitting.value(values.get(items.size()), column));
        }
        Side source = join.source();
        for (int position : source.table().demanded()) {
            if (!source.isPlain(
                    position, source.table().schema().column(position).type())) {
                throw new Obstacle("the source has types, whose values only Keyhit can check");
            }
            fitting.requireReadable(new Value.Stored(source, position));
        }
        fitting.verify();
        this.query =
                join.selectInOrder(items, gates.stream().map(Gate::condition).toList());
    }

    /**
     * Refuses a {@code replace} whose DELETE could change what the query reads: by the table's own name, by way of a view or
     * a function, or by a trigger or a foreign key.
     */
    public static void requireApart(Join join, TableName target) {
        Facts facts = join.idiom().facts;
        List<String> indirect = facts.names(join.idiom().indirectReaders());
        if (Stream.concat(indirect.stream(), facts.names(join.idiom().consequentialTables()).stream())
                .anyMatch(target.own()::equalsIgnoreCase)) {
            throw new Obstacle("deleting the target's rows may change other tables");
        }
        for (Side side : join.sides()) {
            String text = side.relation().select("1", List.of(), true).text();
            if (mentions(text, target.own()) || indirect.stream().anyMatch(name -> mentions(text, name))) {
                throw new Obstacle(side.name() + " may read the rows that replace deletes");
            }
        }
    }

    /** A quote in a name is written twice, so any piece between quotes counts. */
    private static boolean mentions(String sql, String name) {
        String piece = name.replaceFirst("(?s)[\"'`\\]].*", "");
        return Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(piece) + "(?!\\w)")
                .matcher(sql)
                .find();
    }

    /** Its statement, to be shown. */
    public String describe() {
        return "INSERT INTO " + target.table().sql() + " " + query.text();
    }

    public LoadPlan target() {
        return target;
    }

    /** Inserts the rows within the load's transaction, and counts them. It counts what it has to before it {@code endsReading}. */
    public void run(Load load, Runnable endsReading, Tally tally) {
        boolean multiplies = !join.multiplying().isEmpty();
        Long read = multiplies || !gates.isEmpty()
                ? join.idiom().facts.count(join.source().relation())
                : null;
        long droppedCopies = multiplies && !gates.isEmpty() ? countDropped() : 0;
        endsReading.run();
        long written = load.insertFrom(query);
        long rows = read == null ? written : read;
        long dropped = multiplies ? droppedCopies : Math.max(0, rows - written);
        tally.add(Tally.Event.READ, rows);
        tally.add(Tally.Event.ADDED, written + dropped - rows);
        tally.add(Tally.Event.DROPPED, dropped);
        tally.add(Tally.Event.DELIVERED, written);
    }

    /** A row that fails a gate counts once, however many copies the later links make of it. */
    private long countDropped() {
        Sql count = Sql.of("COALESCE(SUM(CASE");
        for (Gate gate : gates) {
            count = count.plus(Clauses.flag(gate.condition()).between(" WHEN ", " = 0 THEN "))
                    .plus(Clauses.flag(Join.isFirst(join.multiplyingFrom(gate.links()))));
        }
        return requireNonNull(
                join.idiom().facts.first(join.select(List.of(count.plus(" ELSE 0 END), 0)")), List.of())));
    }
}
