package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.Limits;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.storage.Output;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes batches as text. Each thread encodes its own chunk, and writes it when its turn comes. */
public final class TextTarget implements Operator {
    /** A chunk whose output grows past this waits for its turn early, so many matches need no more memory than few. */
    private static final int MOST_HELD_BYTES = 2 << 20;

    /** One thread's rows, as UTF-8. */
    interface Encoder {
        /** Appends the selected rows from index {@code from} until {@code limit} bytes are held. Returns the next index. */
        int append(Batch batch, TextVector[] texts, int from, int limit);

        int size();

        /** The bytes that the row appended last takes in the file, without its line break. */
        int lastRowBytes();

        /** Hands on all that it holds. */
        void drain(ObjIntConsumer<byte[]> bytes);
    }

    /** A format with a row on each line. Any thread may call it. */
    public interface Lines {
        /** Appends a row without a line break. The {@code texts} are the batch's columns as they are spelled. */
        void append(Batch batch, TextVector[] texts, int row, TextBuilder out);
    }

    private final Output output;
    private final Supplier<Encoder> encoders;
    private final ObjIntConsumer<byte[]> writer = this::write;
    private final Turns turns = new Turns();
    private final @Nullable CharsetEncoder transcoder;
    private String unwrittenTop;

    /** @param top all that stands above the first row */
    TextTarget(Output output, String top, Charset encoding, Supplier<Encoder> encoders) {
        this.output = output;
        this.encoders = encoders;
        this.transcoder = encoding.equals(UTF_8) ? null : encoding.newEncoder();
        this.unwrittenTop = top;
    }

    public static Operator ofLines(Output output, String top, Charset encoding, Lines lines) {
        return new TextTarget(output, top, encoding, () -> new LineEncoder(lines));
    }

    private static final class LineEncoder implements Encoder {
        private final Lines lines;
        private final TextBuilder out = new TextBuilder(0);
        private int lastRowStart;

        LineEncoder(Lines lines) {
            this.lines = lines;
        }

        @Override
        public int append(Batch batch, TextVector[] texts, int from, int limit) {
            int index = from;
            while (index < batch.rows().count() && size() < limit) {
                lastRowStart = size();
                lines.append(batch, texts, batch.rows().row(index++), out);
                out.appendAscii('\n');
            }
            return index;
        }

        @Override
        public int size() {
            return out.position();
        }

        @Override
        public int lastRowBytes() {
            return size() - lastRowStart - 1;
        }

        @Override
        public void drain(ObjIntConsumer<byte[]> bytes) {
            bytes.accept(out.reserve(0), size());
            out.discard();
        }
    }

    @Override
    public void push(Batch batch, Lane lane) {
        Selection rows = batch.rows();
        TextVector[] texts = new TextVector[batch.columns().length];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = batch.column(i).text(rows);
        }
        Encoder encoder = lane.local(encoders);
        int next = 0;
        do {
            next = encoder.append(batch, texts, next, MOST_HELD_BYTES);
            if (encoder.size() >= MOST_HELD_BYTES || batch.endsChunk()) {
                turns.await(lane);
                // A row this long ends the encoder's turn, so it is always the last one.
                if (encoder.size() >= MOST_HELD_BYTES && encoder.lastRowBytes() > Limits.ROW_BYTES) {
                    throw rowTooLong(batch, rows.row(next - 1));
                }
                writeTop();
                encoder.drain(writer);
            }
        } while (next < rows.count());
        turns.passAfter(batch, lane);
    }

    private KeyhitException rowTooLong(Batch batch, int row) {
        return KeyhitException.data(
                batch.origin().place(row) + ": in " + output.name()
                        + " the row would be past the limit of 64 MiB. Write fewer columns, or shorten its values in a derive step.");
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
