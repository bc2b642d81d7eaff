package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.storage.MarkedStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A file or a pipe as UTF-8 bytes, with room to look ahead. */
final class Input implements AutoCloseable {
    /** Stands for bytes that are not in the file's encoding, so that the tokenizer finds them and knows their line. */
    static final char UNDECODABLE = '\uFFFF';

    private static final int LONGEST_TOP = 4 << 20;

    private final String name;
    private final long size;
    private final Charset charset;
    private final InputStream stream;
    private final boolean isArchive;
    private final @Nullable LongUnaryOperator sheetRows;

    private byte[] ahead = new byte[Words.SLACK];
    private int aheadStart;
    private int aheadEnd;
    private final boolean hasMark;
    private final ByteArrayOutputStream skipped = new ByteArrayOutputStream();
    private boolean ended;
    private volatile long consumed;

    /** Takes over a stream of {@code size} bytes, or -1 if that is not known. */
    Input(String name, InputStream raw, long size, Charset encoding) throws IOException {
        this(name, raw, size, encoding, false, null);
    }

    Input(Content content, Charset encoding) throws IOException {
        this(content.name(), content.stream(), content.size(), encoding, content.isArchive(), null);
    }

    /** @param sheetRows for text that was made of a sheet, the row that each line is of */
    Input(
            String name,
            InputStream raw,
            long size,
            Charset encoding,
            boolean isArchive,
            @Nullable LongUnaryOperator sheetRows)
            throws IOException {
        this.isArchive = isArchive;
        this.sheetRows = sheetRows;
        MarkedStream marked = MarkedStream.of(raw);
        this.name = name;
        this.hasMark = marked.marked() != null;
        this.charset = marked.charset(encoding);
        this.size = isTranscoded() ? -1 : size;
        this.stream = isTranscoded() ? transcode(marked.content(), charset) : marked.content();
    }

    private static InputStream transcode(InputStream in, Charset charset) throws IOException {
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(in, decoder))
                .setCharset(UTF_8)
                .get();
    }

    String name() {
        return name;
    }

    /** The place of a line, counting from 1. */
    Place place(long line) {
        return Place.line(name, sheetRows == null ? line : sheetRows.applyAsLong(line));
    }

    boolean isSheet() {
        return sheetRows != null;
    }

    boolean isArchive() {
        return isArchive;
    }

    Charset charset() {
        return charset;
    }

    boolean isTranscoded() {
        return !charset.equals(UTF_8);
    }

    /** About the number of UTF-8 bytes in all, or -1. */
    long size() {
        return size;
    }

    long consumed() {
        return consumed;
    }

    /** A copy of the next {@code length} bytes, or of fewer at the end. They are not consumed. */
    byte[] peek(int length) {
        if (aheadEnd - aheadStart < length) {
            ahead = Arrays.copyOfRange(ahead, aheadStart, aheadStart + length);
            aheadEnd -= aheadStart;
            aheadStart = 0;
            aheadEnd += readStream(ahead, aheadEnd, length - aheadEnd);
        }
        return Arrays.copyOfRange(ahead, aheadStart, Math.min(aheadEnd, aheadStart + length));
    }

    /** Consumes bytes that have been peeked at. */
    void skip(int length) {
        if (skipped.size() <= LONGEST_TOP) {
            skipped.write(ahead, aheadStart, length);
        }
        aheadStart += length;
        advance(length);
    }

    boolean hasMark() {
        return hasMark;
    }

    /** The byte-order mark, if there is one, and all that has been {@linkplain #skip skipped}. */
    String top() {
        if (skipped.size() > LONGEST_TOP) {
            throw KeyhitException.data(
                    name
                            + " has more than 4 MiB above its rows, which is the limit for a file that is written back. Remove those lines.");
        }
        return (hasMark ? "\uFEFF" : "") + skipped.toString(UTF_8);
    }

    /** Reads {@code length} bytes, or fewer at the end, and returns how many. */
    int read(byte[] into, int at, int length) {
        int held = Math.min(length, aheadEnd - aheadStart);
        System.arraycopy(ahead, aheadStart, into, at, held);
        aheadStart += held;
        int count = held + readStream(into, at + held, length - held);
        advance(count);
        return count;
    }

    /** Gives back the last bytes that were read. */
    void unread(byte[] bytes, int at, int length) {
        if (length > aheadStart) {
            int held = aheadEnd - aheadStart;
            byte[] longer = length + held > ahead.length ? new byte[length + held] : ahead;
            System.arraycopy(ahead, aheadStart, longer, length, held);
            ahead = longer;
            aheadStart = length;
            aheadEnd = length + held;
        }
        aheadStart -= length;
        System.arraycopy(bytes, at, ahead, aheadStart, length);
        advance(-length);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread reads at a time; others only watch the progress.
    private void advance(int count) {
        consumed += count;
    }

    private int readStream(byte[] into, int at, int length) {
        try {
            int count = ended ? 0 : stream.readNBytes(into, at, length);
            ended |= count < length;
            return count;
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            // All that was needed has been read.
        }
    }
}
