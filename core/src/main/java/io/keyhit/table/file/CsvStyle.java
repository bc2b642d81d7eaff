package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.Limits;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Operator;
import io.keyhit.storage.Output;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is written.
 *
 * @param top all that stands above its first row, from the byte-order mark to the header's line break
 * @param spaced whether a space follows each delimiter
 * @param crlf whether its rows end with CR and LF
 */
record CsvStyle(String top, byte delimiter, boolean spaced, Charset encoding, boolean crlf) {
    /** Keyhit's own. The header is null if none is wanted. */
    static CsvStyle of(@Nullable List<String> header, byte delimiter, Charset encoding) {
        CsvEncoder encoder = new CsvEncoder(delimiter);
        if (header != null) {
            TextVector[] names = new TextVector[header.size()];
            for (int i = 0; i < names.length; i++) {
                names[i] = TextVector.of(header.get(i));
            }
            encoder.append(names, Selection.all(1), 0, Integer.MAX_VALUE);
            if (encoder.lastRowBytes() > Limits.ROW_BYTES) {
                throw KeyhitException.job(
                        "a header would be past the limit of 64 MiB for a row. Give its columns shorter names with AS.");
            }
        }
        return new CsvStyle(new String(encoder.buffer(), 0, encoder.size(), UTF_8), delimiter, false, encoding, false);
    }

    Operator writer(Output output) {
        return new TextTarget(output, top, encoding, () -> new Styled(this));
    }

    private static final class Styled implements TextTarget.Encoder {
        private final CsvStyle style;
        private final CsvEncoder rows;
        private int spacesInRow;

        Styled(CsvStyle style) {
            this.style = style;
            this.rows = new CsvEncoder(style.delimiter());
        }

        @Override
        public int append(Batch batch, TextVector[] texts, int from, int limit) {
            spacesInRow = style.spaced() ? texts.length - 1 : 0;
            return rows.append(texts, batch.rows(), from, limit);
        }

        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public int lastRowBytes() {
            return rows.lastRowBytes() + spacesInRow;
        }

        @Override
        public void drain(ObjIntConsumer<byte[]> bytes) {
            if (style.crlf() || style.spaced()) {
                ByteBuffer styled = ByteBuffer.allocate(2 * rows.size());
                restyle(rows.buffer(), rows.size(), styled);
                bytes.accept(styled.array(), styled.position());
            } else {
                bytes.accept(rows.buffer(), rows.size());
            }
            rows.clear();
        }

        /** Adds the style's carriage returns and spaces. What is inside quotes is part of a value, and stays as it is. */
        private void restyle(byte[] plain, int length, ByteBuffer out) {
            boolean quoted = false;
            for (int at = 0; at < length; at++) {
                quoted ^= plain[at] == '"';
                if (plain[at] == '\n' && !quoted && style.crlf()) {
                    out.put((byte) '\r');
                }
                out.put(plain[at]);
                if (plain[at] == style.delimiter() && !quoted && style.spaced()) {
                    out.put((byte) ' ');
                }
            }
        }
    }
}
