package io.keyhit.spark.function;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Vector;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.rows.Batcher;
import io.keyhit.spark.rows.RowMaker;
import io.keyhit.spark.run.Shipment;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that is probed a row at a time.
 *
 * @param returned the columns that it adds to its arguments
 */
public record Probe(String name, Shipment shipment, List<Batcher.Field> arguments, StructType returned)
        implements Serializable {
    /** One column is returned as it is, and several as a struct. */
    DataType resultType() {
        return returned.size() == 1 ? returned.fields()[0].dataType() : returned;
    }

    /** One thread's use of it. */
    final class Session implements AutoCloseable {
        private final Shipment.Opened opened = shipment.open();
        private final Batcher batcher = new Batcher(arguments, -1, "a call of " + name);
        private final RowMaker maker = new RowMaker(returned);
        private final OpenJob.Channel channel = opened.job().newChannel((columns, isRejects) -> this::receive);
        private @Nullable InternalRow answer;

        private void receive(Batch batch) {
            Vector[] columns = batch.columns();
            maker.make(
                    Arrays.copyOfRange(columns, arguments.size(), columns.length), batch.rows(), row -> answer = row);
        }

        @Nullable
        Object call(InternalRow values) {
            channel.push(batcher.take(List.of(values).iterator(), 1));
            InternalRow row = requireNonNull(answer);
            return returned.size() > 1 ? row : row.isNullAt(0) ? null : row.get(0, resultType());
        }

        @Override
        public void close() {
            opened.close();
        }
    }
}
