package io.keyhit;

import io.keyhit.data.Vectors;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.job.TargetLocation;
import io.keyhit.lookup.Sink;
import io.keyhit.value.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Where a job's rows go. Options such as {@code mode} are set by {@link #with}. */
public final class Target extends Declaration<Target> {
    private static final Target EMPTY = new Target(List.of());

    private Target(List<Node.Entry> entries) {
        super(entries);
    }

    @Override
    Target copyWith(List<Node.Entry> others) {
        return new Target(others);
    }

    /** A file in the format of its extension, which changes only if the run succeeds. */
    public static Target file(Path file) {
        return EMPTY.with(Key.FILE, file);
    }

    /** A table, which the rows are appended to unless {@code mode} says otherwise. */
    public static Target table(DataSource database, String name) {
        return EMPTY.with(Key.CONNECTION, database).with(Key.TABLE, name);
    }

    /**
     * The program itself. It gets the rows in order and one at a time, on the run's threads, and may keep them. Rows that
     * it has been given cannot be taken back if the run then fails. What it throws stops the run.
     */
    public static Target rows(Consumer<? super Row> receiver) {
        return EMPTY.with(Key.FILE, new TargetLocation.Supplied(schema -> handingOver(schema, receiver)));
    }

    private static Operator handingOver(Schema schema, Consumer<? super Row> receiver) {
        Turns turns = new Turns();
        return Sink.asOperator((batch, lane) -> {
            List<Row> rows = new ArrayList<>();
            new Row.Block(schema, Vectors.copy(batch.columns(), schema.types(), batch.rows()), batch, null).addTo(rows);
            turns.await(lane);
            rows.forEach(receiver);
            turns.passAfter(batch, lane);
        });
    }

    /** Takes only the rows that meet an expression, or with {@code otherwise} those that no other target takes. */
    public Target when(String condition) {
        return with(Key.WHEN, condition);
    }

    /** Writes only these columns, each as {@code city} or {@code city AS town}. */
    public Target columns(String... columns) {
        return with(Key.COLUMNS, List.of(columns));
    }
}
