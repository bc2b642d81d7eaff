package io.keyhit.cache;

import io.keyhit.data.Type;
import io.keyhit.flow.Chunks;
import io.keyhit.table.OrderItem;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Lineage;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a job needs to know of a reference to be planned, so that a pinned cache serves even when its reference is gone.
 * It has no rows.
 */
public final class RememberedTable implements Table, Serializable {
    /**
     * One of its columns.
     *
     * @param sample the distinct values among its first rows, if a type has been or may be inferred from them;
     *     and {@link #MORE_ROWS} if the table goes on after those
     */
    record Remembered(String name, Type type, boolean databaseText, char decimalMark, List<String> sample)
            implements Serializable {}

    /** No sampled value is empty, so this mark needs no room of its own in a cache file. */
    private static final String MORE_ROWS = "";

    private final String name;
    private final List<Remembered> columns;
    private final @Nullable List<OrderItem> valueOrder;
    private transient @Nullable Schema schema;

    RememberedTable(String name, List<Remembered> columns, @Nullable List<OrderItem> valueOrder) {
        this.name = name;
        this.columns = columns;
        this.valueOrder = valueOrder;
    }

    /** Remembers a table that has not been scanned yet, with the samples that have been asked about and those of some columns. */
    public static RememberedTable of(Table table, List<Column> stored) {
        Set<Sample> wanted = new HashSet<>();
        stored.forEach(column -> wanted.addAll(column.samples()));
        List<Remembered> columns = new ArrayList<>();
        for (Column column : table.schema().columns()) {
            Sample sample = column.samples().isEmpty() ? null : column.samples().get(0);
            columns.add(new Remembered(
                    column.name(),
                    column.type(),
                    column.lineage().databaseText(),
                    sample == null ? '.' : sample.decimalMark(),
                    sample != null && (sample.wasAsked() || wanted.contains(sample)) ? remember(sample) : List.of()));
        }
        return new RememberedTable(table.name(), columns, table.valueOrder());
    }

    private static List<String> remember(Sample sample) {
        List<String> values = new ArrayList<>(sample.distinctValues());
        if (!sample.isWhole()) {
            values.add(MORE_ROWS);
        }
        return values;
    }

    public RememberedTable named(String other) {
        return new RememberedTable(other, columns, valueOrder);
    }

    List<Remembered> columns() {
        return columns;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schema schema() {
        if (schema == null) {
            List<Sample> samples = new ArrayList<>();
            List<Column> described = new ArrayList<>();
            for (Remembered column : columns) {
                List<String> values = new ArrayList<>(column.sample());
                boolean isWhole = !values.remove(MORE_ROWS);
                Sample sample = Sample.of(values, isWhole, name, column.name(), column.decimalMark(), samples);
                samples.add(sample);
                described.add(new Column(
                        column.name(),
                        column.type(),
                        column.type() == Type.UNTYPED ? List.of(sample) : List.of(),
                        new Lineage(() -> {}, column.databaseText())));
            }
            schema = new Schema(described);
        }
        return schema;
    }

    @Override
    public @Nullable List<OrderItem> valueOrder() {
        return valueOrder;
    }

    @Override
    public Chunks scan() {
        throw new IllegalStateException("a pinned cache is never built from what it remembers");
    }

    @Override
    public void close() {}
}
