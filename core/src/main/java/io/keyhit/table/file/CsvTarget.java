package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.storage.Output;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes batches as CSV. Each thread encodes its own chunk, and writes it when its turn comes. */
public final class CsvTarget implements Operator {
    /** A chunk whose output grows past this waits for its turn early, so many matches need no more memory than few. */
    private static final int MOST_HELD_BYTES = 2 << 20;

    private final Output output;
    private final CsvStyle style;
    private final Supplier<CsvEncoder> encoders;
    private final Turns turns = new Turns();
    private final @Nullable CharsetEncoder transcoder;
    private String unwrittenTop;

    public CsvTarget(Output output, CsvStyle style) {
        this.output = output;
        this.style = style;
        this.encoders = () -> new CsvEncoder(style.delimiter());
        this.transcoder =
                style.encoding().equals(UTF_8) ? null : style.encoding().newEncoder();
        this.unwrittenTop = style.top();
    }

    @Override
    public void push(Batch batch, Lane lane) {
        Selection rows = batch.rows();
        TextVector[] columns = new TextVector[batch.columns().length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.column(i).text(rows);
        }
        CsvEncoder encoder = lane.local(encoders);
        int next = 0;
        do {
            next = encoder.append(columns, rows, next, MOST_HELD_BYTES);
            if (encoder.size() >= MOST_HELD_BYTES || batch.endsChunk()) {
                turns.await(lane);
                writeTop();
                write(encoder);
            }
        } while (next < rows.count());
        turns.passAfter(batch, lane);
    }

    @Override
    public void finish() {
        writeTop();
    }

    private void writeTop() {
        if (!unwrittenTop.isEmpty()) {
            byte[] top = unwrittenTop.getBytes(UTF_8);
            unwrittenTop = "";
            write(top, top.length);
        }
    }

    private void write(CsvEncoder encoder) {
        if (style.crlf() || style.spaced()) {
            byte[] rows = styled(encoder.buffer(), encoder.size());
            write(rows, rows.length);
        } else {
            write(encoder.buffer(), encoder.size());
        }
        encoder.clear();
    }

    /** Adds the style's carriage returns and spaces. What is inside quotes is part of a value, and stays as it is. */
    private byte[] styled(byte[] rows, int length) {
        ByteBuffer out = ByteBuffer.allocate(2 * length);
        boolean quoted = false;
        for (int at = 0; at < length; at++) {
            quoted ^= rows[at] == '"';
            if (rows[at] == '\n' && !quoted && style.crlf()) {
                out.put((byte) '\r');
            }
            out.put(rows[at]);
            if (rows[at] == style.delimiter() && !quoted && style.spaced()) {
                out.put((byte) ' ');
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private void write(byte[] utf8, int length) {
        if (transcoder == null) {
            output.write(utf8, length);
        } else {
            CharBuffer text = UTF_8.decode(ByteBuffer.wrap(utf8, 0, length));
            ByteBuffer bytes = ByteBuffer.allocate((text.length() + 2) * (int) Math.ceil(transcoder.maxBytesPerChar()));
            CoderResult result = transcoder.encode(text, bytes, false);
            if (result.isError()) {
                throw KeyhitException.data(output.name() + ": the encoding " + transcoder.charset() + " has no "
                        + Wording.quote(Character.toString(Character.codePointAt(text, 0)))
                        + ". Write the file as UTF-8, or replace the character in a derive step.");
            }
            output.write(bytes.array(), bytes.position());
        }
    }
}
