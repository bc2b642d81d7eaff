package io.keyhit.table.file;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Tells files that are not text by their first bytes, so that the message need not blame their encoding. */
final class Signatures {
    static final int BYTES = 5;

    private Signatures() {}

    /** What the file seems to be and how to read it, or null. */
    static @Nullable String describe(byte[] start) {
        String bytes = new String(start, StandardCharsets.ISO_8859_1);
        if (bytes.startsWith("\u001F\u008B") || bytes.startsWith("(\u00B5/\u00FD")) {
            return "It is compressed: unpack it, or end its name in " + (start[0] == '(' ? ".zst." : ".gz.");
        }
        if (bytes.startsWith("PK\3\4")) {
            return "It is a zip archive: unpack it or, if it is a workbook, set format to xlsx.";
        }
        if (bytes.startsWith("PAR1\u0015")) {
            return "It seems to be Parquet: set format to parquet.";
        }
        return bytes.startsWith("\u00D0\u00CF\u0011\u00E0")
                ? "It seems to be a workbook in the old format: save it as .xlsx or as CSV."
                : null;
    }
}
