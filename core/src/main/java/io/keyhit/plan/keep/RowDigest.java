package io.keyhit.plan.keep;

import io.keyhit.cache.Digest;
import io.keyhit.data.Batch;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.table.jdbc.JdbcTable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A digest of the columns that are read from a database's rows, whatever their order. */
final class RowDigest {
    private final List<Integer> positions;
    private final LongAdder high = new LongAdder();
    private final LongAdder low = new LongAdder();

    RowDigest(JdbcTable table) {
        this.positions = table.demanded();
    }

    /** Reads the table for it. */
    static String of(JdbcTable table, Workers workers) {
        RowDigest digest = new RowDigest(table);
        try (Chunks rows = digest.watching(table.peek())) {
            workers.scan(rows, Operator.NOWHERE);
        }
        return digest.value();
    }

    /** The same rows, which are added to it as they are decoded. */
    Chunks watching(Chunks rows) {
        return new Chunks() {
            @Override
            public @Nullable Chunk next(Lane lane) {
                Chunk chunk = rows.next(lane);
                return chunk == null ? null : () -> add(chunk.decode());
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    private Batch add(Batch batch) {
        List<TextVector> columns = positions.stream()
                .map(position -> batch.origin().columns()[position].text(batch.rows()))
                .toList();
        MessageDigest sha = Digest.start();
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        for (int row = 0; row < batch.size(); row++) {
            for (TextVector column : columns) {
                boolean isNull = column.isNull(row);
                sha.update(length.putInt(0, isNull ? -1 : Slice.length(column.slice(row)))
                        .array());
                if (!isNull) {
                    sha.update(column.bytes(), Slice.start(column.slice(row)), Slice.length(column.slice(row)));
                }
            }
            ByteBuffer hash = ByteBuffer.wrap(sha.digest());
            high.add(hash.getLong());
            low.add(hash.getLong());
        }
        return batch;
    }

    String value() {
        return Long.toHexString(high.sum()) + "-" + Long.toHexString(low.sum());
    }
}
