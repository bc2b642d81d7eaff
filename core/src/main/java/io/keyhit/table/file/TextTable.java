package io.keyhit.table.file;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Limits;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.storage.Scratch;
import io.keyhit.value.Column;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table in text. The chunks that are read to sample it are the first ones of its scan. They are kept in memory, and
 * those of a wide table in temporary files.
 */
public final class TextTable implements FileRows {

    // A chunk should stay in the processor's cache from reading to writing, and yet be worth taking a turn for.
    private static final int ROWS_A_CHUNK = 4096;
    private static final int SMALLEST_CHUNK = 16 << 10;
    private static final int LARGEST_CHUNK = 512 << 10;

    private final Input input;
    private final Layout layout;
    private final Schema schema;
    private final RowDecoder decoder;
    private final int chunkBytes;
    private final Scratch scratch;

    private final List<Sample> samples = new ArrayList<>();
    private final List<@Nullable Batch> head = new ArrayList<>();
    private final Supplier<Buffers> buffers = Buffers::new;
    private final Turns numbering = new Turns();
    private @Nullable SpilledSample spilledSample;
    private @Nullable SpilledChunks spilledChunks;
    private boolean sampleEnded;
    private long headBytes;
    private int headTaken;
    private long rows;
    private long lines;
    private long blankLines;
    private long bytesSinceRow;

    private final class Buffers {
        final RawChunk raw = new RawChunk(layout.names().size());
        final Tokenizer tokens = new Tokenizer(layout.dialect(), input.isTranscoded());

        boolean read() {
            return raw.fill(input, layout.dialect(), chunkBytes);
        }

        void tokenize() {
            tokens.tokenize(raw, Integer.MAX_VALUE);
        }
    }

    static TextTable ofCsv(Input input, Reading reading) {
        return new TextTable(input, LayoutReader.read(input, reading.options()), reading, null);
    }

    /**
     * Takes over the cells of a sheet that have been written as CSV, with about that many bytes.
     *
     * @param rows gives the sheet's row for a line of the stream
     */
    public static FileRows ofSheet(String name, InputStream csv, long size, LongUnaryOperator rows, Reading reading)
            throws IOException {
        Input input = new Input(name, csv, size, StandardCharsets.UTF_8, false, rows);
        return ofCsv(
                input,
                reading.with(RejectsFile.recognize(input, reading).options().asCsv()));
    }

    /** Takes over text that has a row on each line. */
    public static FileRows ofLines(Content content, Reading reading, LineSyntax syntax) throws IOException {
        Input input = new Input(content, reading.options().encoding());
        return new TextTable(input, LayoutReader.ofLines(input, reading.options(), syntax), reading, syntax);
    }

    TextTable(Input input, Layout layout, Reading request, @Nullable LineSyntax syntax) {
        this.input = input;
        this.layout = layout;
        this.scratch = request.scratch();
        List<String> names = layout.names();
        int width = request.ownColumns(names);
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            samples.add(
                    new Sample(new Head(i), i, names.get(i), request.options().decimalMark()));
            columns.add(new Column(names.get(i), Type.UNTYPED, List.of(samples.get(i))));
        }
        this.schema = new Schema(columns, layout.doubt());
        this.decoder = new RowDecoder(input, layout, request.options(), width, syntax);
        this.chunkBytes =
                request.chunkBytes() > 0 ? request.chunkBytes() : fittingChunk(layout.rowBytes(), width, input.size());
        this.lines = layout.lines();
        this.blankLines = layout.blankLines();
    }

    private static int fittingChunk(long rowBytes, int width, long fileBytes) {
        // Short rows are padded to the table's width, so a wide table of those needs small chunks.
        long fitting = rowBytes < width
                ? Math.min(SMALLEST_CHUNK, SMALLEST_CHUNK * rowBytes * 16 / width + 1)
                : Math.max(SMALLEST_CHUNK, Math.min(LARGEST_CHUNK, ROWS_A_CHUNK * rowBytes));
        return (int) (fileBytes < 0 ? fitting : Math.min(fitting, fileBytes + SMALLEST_CHUNK));
    }

    private final class Head implements Sample.Head {
        private final int column;

        Head(int column) {
            this.column = column;
        }

        @Override
        public @Nullable Batch batch(int index) {
            if (index == head.size() && !sampleEnded && rows < Sample.ROWS) {
                if (headBytes < SpilledSample.BYTES_IN_MEMORY) {
                    sampleNextChunk();
                } else {
                    spillRestOfSample();
                }
            }
            if (index == head.size() && spilledSample != null) {
                return spilledSample.column(column);
            }
            return index < head.size() ? head.get(index) : null;
        }

        @Override
        public List<Sample> samples() {
            return samples;
        }
    }

    private void sampleNextChunk() {
        Buffers own = new Buffers();
        sampleEnded = !own.read();
        if (!sampleEnded) {
            own.tokenize();
            head.add(decoder.decode(own.tokens, rows + 1, lines + 1));
            count(own.tokens);
            headBytes += own.raw.bytes().length + (long) Long.BYTES * own.tokens.rows() * samples.size();
            sampleEnded = own.tokens.flaw() != null;
        }
    }

    /** The scan decodes these chunks again and counts them then. */
    private void spillRestOfSample() {
        spilledSample =
                new SpilledSample(scratch, IntStream.range(0, samples.size()).toArray());
        spilledChunks = new SpilledChunks(scratch);
        Buffers own = new Buffers();
        long rowsRead = rows;
        long linesRead = lines;
        long blankBytes = bytesSinceRow;
        while (!sampleEnded && rowsRead < Sample.ROWS && own.read()) {
            spilledChunks.add(own.raw);
            own.tokenize();
            spilledSample.add(decoder.decode(own.tokens, rowsRead + 1, linesRead + 1));
            rowsRead += own.tokens.rows();
            linesRead += own.tokens.lines();
            blankBytes = checkBlankBytes(blankBytes, own.tokens, linesRead);
            sampleEnded = own.tokens.flaw() != null;
        }
        sampleEnded = true;
    }

    /** How to write rows so that they could be this file's. */
    CsvStyle style() {
        String top = input.top();
        boolean ended = top.isEmpty() || top.equals("\uFEFF") || top.endsWith("\n") || top.endsWith("\r");
        return new CsvStyle(
                ended ? top : top + "\n",
                layout.dialect().delimiter(),
                layout.dialect().spaced(),
                input.charset(),
                top.endsWith("\n") ? top.endsWith("\r\n") : layout.crlf());
    }

    private void count(Tokenizer tokens) {
        rows += tokens.rows();
        lines += tokens.lines();
        blankLines += tokens.blankLines();
        bytesSinceRow = checkBlankBytes(bytesSinceRow, tokens, lines);
    }

    /** Returns the bytes since the last row, which were {@code before} at the start of this chunk. */
    private long checkBlankBytes(long before, Tokenizer tokens, long line) {
        long blankBytes = tokens.rows() > 0 ? 0 : before + tokens.length();
        if (blankBytes > Limits.ROW_BYTES && input.isArchive()) {
            throw KeyhitException.data(
                    input.place(line)
                            + ": the archive unpacks to more than 64 MiB of blank lines on end, which is the limit. If it is sound, unpack it first.");
        }
        return blankBytes;
    }

    @Override
    public Chunks scan() {
        return lane -> {
            if (headTaken < head.size()) {
                Batch sampled = requireNonNull(head.set(headTaken++, null));
                return () -> {
                    numbering.await(lane);
                    numbering.pass(lane);
                    return sampled;
                };
            }
            Buffers own = lane.local(buffers);
            boolean wasSpilled = spilledChunks != null && spilledChunks.moveNextTo(own.raw);
            return wasSpilled || own.read() ? () -> decode(own, lane) : null;
        };
    }

    private Batch decode(Buffers own, Lane lane) {
        own.tokenize();
        numbering.await(lane);
        long firstRow = rows + 1;
        long firstLine = lines + 1;
        count(own.tokens);
        numbering.pass(lane);
        return decoder.decode(own.tokens, firstRow, firstLine);
    }

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        return input.size() < 0 ? -1 : input.size() / layout.rowBytes();
    }

    @Override
    public double progress() {
        return input.size() <= 0 ? -1 : Math.min(1, (double) input.consumed() / input.size());
    }

    @Override
    public boolean isRejects() {
        return schema.size() < layout.names().size();
    }

    @Override
    public long titles() {
        return layout.titles();
    }

    @Override
    public long blankLines() {
        return blankLines;
    }

    @Override
    public void close() {
        input.close();
        if (spilledSample != null) {
            spilledSample.close();
        }
        if (spilledChunks != null) {
            spilledChunks.close();
        }
    }
}
