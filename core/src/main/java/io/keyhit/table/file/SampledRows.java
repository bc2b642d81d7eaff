package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Origin;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Cursor;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The first rows of a table that can be opened again. They are read apart from its scan, once a type depends on them. */
public final class SampledRows {
    private final Reading reading;
    private final Supplier<? extends Table> opener;
    private final List<Sample> samples = new ArrayList<>();
    private final List<String> untyped = new ArrayList<>();
    private final List<Batch> batches = new ArrayList<>();
    private final List<Integer> positions = new ArrayList<>();
    private @Nullable SpilledSample spilled;
    private long bytes;
    private long rows;
    private boolean ended;

    public SampledRows(Reading reading, Supplier<? extends Table> opener) {
        this.reading = reading;
        this.opener = opener;
    }

    /** Describes the table's column at a position, with a sample if it is untyped. */
    public Column column(int position, String name, Type type) {
        if (type != Type.UNTYPED) {
            return new Column(name, type, List.of(), reading.lineageOf(name));
        }
        Sample sample =
                new Sample(new Head(position), position, name, reading.options().decimalMark());
        samples.add(sample);
        positions.add(position);
        untyped.add(Names.key(name));
        return new Column(name, type, List.of(sample), reading.lineageOf(name));
    }

    private final class Head implements Sample.Head {
        private final int position;

        Head(int position) {
            this.position = position;
        }

        @Override
        public @Nullable Batch batch(int index) {
            if (index >= batches.size() && !ended) {
                // Most questions are settled by the first batch.
                read(index == 0 ? 1 : Sample.ROWS);
            }
            if (index == batches.size() && spilled != null) {
                return spilled.column(position);
            }
            return index < batches.size() ? batches.get(index) : null;
        }

        @Override
        public List<Sample> samples() {
            return samples;
        }
    }

    private void read(int wanted) {
        List<String> added = new ArrayList<>(untyped);
        added.removeIf(reading.demanded()::contains);
        reading.demanded().addAll(added);
        batches.clear();
        bytes = 0;
        rows = 0;
        try (Table table = opener.get()) {
            Cursor cursor = new Cursor(table.scan(), new Keeper(table.schema().types()));
            while (rows < wanted && !ended) {
                ended = !cursor.advance();
            }
            ended |= rows >= Sample.ROWS;
        } finally {
            added.forEach(reading.demanded()::remove);
        }
    }

    private final class Keeper implements Operator {
        private final List<Type> types;

        Keeper(List<Type> types) {
            this.types = types;
        }

        @Override
        public void push(Batch batch, Lane lane) {
            if (batch.size() == 0) {
                return;
            }
            if (bytes < SpilledSample.BYTES_IN_MEMORY) {
                keep(batch);
            } else {
                spill(batch);
            }
            rows += batch.size();
        }

        private void keep(Batch batch) {
            Vector[] copies = Vectors.copy(batch.columns(), types, batch.rows());
            String[] places = new String[batch.size()];
            Arrays.setAll(places, batch.origin()::place);
            Origin origin = new Origin(copies, rows + 1, row -> places[row]);
            batches.add(new Batch(copies, batch.sound(batch.rows()), origin, true));
            for (Vector copy : copies) {
                bytes += (long) Long.BYTES * batch.size()
                        + (copy instanceof TextVector text ? text.length(batch.rows()) : 0);
            }
        }

        private void spill(Batch batch) {
            if (spilled == null) {
                spilled = new SpilledSample(
                        reading.scratch(),
                        positions.stream().mapToInt(Integer::intValue).toArray());
            }
            Origin origin = new Origin(batch.columns(), rows + 1, batch.origin()::place);
            spilled.add(new Batch(batch.columns(), batch.sound(batch.rows()), origin, true));
        }

        @Override
        public void finish() {}
    }
}
