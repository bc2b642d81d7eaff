package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is written.
 *
 * @param top all that stands above its first row, from the byte-order mark to the header's line break
 * @param spaced whether a space follows each delimiter
 * @param crlf whether its rows end with CR and LF
 */
public record CsvStyle(String top, byte delimiter, boolean spaced, Charset encoding, boolean crlf) {
    /** Keyhit's own. The header is null if none is wanted. */
    public static CsvStyle of(@Nullable List<String> header, byte delimiter, Charset encoding) {
        CsvEncoder encoder = new CsvEncoder(delimiter);
        if (header != null) {
            TextVector[] names = new TextVector[header.size()];
            for (int i = 0; i < names.length; i++) {
                names[i] = TextVector.of(header.get(i));
            }
            encoder.append(names, Selection.all(1), 0, Integer.MAX_VALUE);
        }
        return new CsvStyle(new String(encoder.buffer(), 0, encoder.size(), UTF_8), delimiter, false, encoding, false);
    }
}
