package io.keyhit.table.file;

import io.keyhit.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;

/**
 * Reads a delimited file in pieces, each on its own and perhaps on another machine. Only the top of the file says how
 * they are laid out.
 */
public final class CsvPieces {
    private static final int CHUNK_BYTES = 256 << 10;

    /**
     * The whole rows at the start of a piece.
     *
     * @param flawed whether what follows them stops any reader, so that no later row matters
     */
    public record Extent(long bytes, long rows, long lines, boolean flawed) {}

    private final String name;
    private final Reading reading;
    private final Layout layout;
    private final long start;

    /** Takes over the stream, and reads the header. */
    public CsvPieces(String name, InputStream stream, Reading given) throws IOException {
        try (Content content = new Content(name, stream, null, -1, given.memory())) {
            this.name = name;
            this.reading = RejectsFile.recognize(content, given);
            Input input = new Input(content, reading.options().encoding());
            this.layout = LayoutReader.read(input, reading.options());
            int mark = input.hasMark() ? 3 : 0;
            this.start = input.isTranscoded() ? -1 : mark + input.consumed();
        }
    }

    /** The position of the first row, or -1 if the file's encoding does not let it be cut. */
    public long start() {
        return start;
    }

    /** The lines above the first row. */
    public long linesAbove() {
        return layout.lines();
    }

    /** Counts the rows of some bytes that start with a row and end with a line break, which may prove to be inside quotes. */
    public Extent survey(InputStream piece) throws IOException {
        try (Input input = input(piece)) {
            RawChunk raw = new RawChunk();
            Tokenizer tokens = new Tokenizer(layout.dialect(), false);
            Extent so = new Extent(0, 0, 0, false);
            while (!so.flawed() && raw.fill(input, layout.dialect(), CHUNK_BYTES)) {
                int whole = raw.isOverlong() ? 0 : RowEnds.last(raw.bytes(), raw.length(), layout.dialect());
                if (whole == 0) {
                    return new Extent(so.bytes(), so.rows(), so.lines(), raw.isOverlong());
                }
                boolean endsInQuotes = whole < raw.length() && raw.bytes()[raw.length() - 1] != '\r';
                if (endsInQuotes) {
                    raw.hold(raw.bytes(), whole);
                }
                tokens.tokenize(raw, Integer.MAX_VALUE);
                so = new Extent(
                        so.bytes() + raw.length(),
                        so.rows() + tokens.rows(),
                        so.lines() + tokens.lines(),
                        tokens.flaw() != null);
                if (endsInQuotes) {
                    break;
                }
            }
            return so;
        }
    }

    /** Takes over the bytes of some whole rows, above which the file has that many lines. Their numbers start at 1. */
    public Table open(InputStream piece, long linesAbove) throws IOException {
        return new TextTable(input(piece), layout.below(linesAbove), reading, null);
    }

    private Input input(InputStream piece) throws IOException {
        // A row may start with what would pass for a byte-order mark.
        InputStream guarded = new SequenceInputStream(new ByteArrayInputStream(new byte[] {'\n'}), piece);
        Input input = new Input(name, guarded, -1, StandardCharsets.UTF_8);
        input.skip(input.peek(1).length);
        return input;
    }
}
