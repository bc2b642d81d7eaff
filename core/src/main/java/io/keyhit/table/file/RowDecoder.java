package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.job.FileOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a batch of tokenized rows: each with the table's columns, and the bad ones with their errors. */
final class RowDecoder {

    private final Input input;
    private final Layout layout;
    private final boolean padsShortRows;
    private final List<byte[]> nulls = new ArrayList<>();
    private final int width;
    private final int columns;
    private final @Nullable LineSyntax syntax;

    /**
     * Decodes the first {@code columns} fields. Any after those are the ones that a rejects file adds.
     *
     * @param syntax what splits the rows if the tokenizer has found only lines
     */
    RowDecoder(Input input, Layout layout, FileOptions options, int columns, @Nullable LineSyntax syntax) {
        this.syntax = syntax;
        this.input = input;
        this.layout = layout;
        this.padsShortRows = options.padShortRows();
        this.width = layout.names().size();
        this.columns = columns;
        for (String text : options.nulls()) {
            nulls.add(text.strip().getBytes(UTF_8));
        }
    }

    static String describe(Tokenizer.Flaw flaw, Input input) {
        return switch (flaw) {
            case UNCLOSED_QUOTE ->
                "a quote opens a field and is never closed. Close it or, if quotes are plain text in this file, set quote to none.";
            case TEXT_AFTER_QUOTE ->
                "text follows the closing quote of a field. Close a quote that was left open, double the quotes inside the field or, if quotes are plain text in this file, set quote to none.";
            case NOT_TEXT ->
                "there are bytes that are not " + input.charset()
                        + ". Name the file's encoding in encoding (--encoding)"
                        + (input.isTranscoded() ? "." : "; files from Windows are often windows-1252.");
            case OVERLONG_ROW -> "the row is past the limit of 64 MiB. Look for a quote that is never closed.";
        };
    }

    Batch decode(Tokenizer tokens, long firstRow, long firstLine) {
        int rows = tokens.rows();
        Tokenizer.Flaw flaw = tokens.flaw();
        int size = flaw == null ? rows : rows + 1;
        Fields fields = syntax != null
                ? split(tokens, size, syntax)
                : flaw == null && isRegular(tokens)
                        ? new Fields(
                                tokens.bytes(),
                                tokens.slices(),
                                tokens.records(),
                                layout.dialect().delimiter(),
                                Map.of())
                        : reshape(tokens, size);
        Vector[] vectors = fields.vectors(columns);
        Origin origin = new Origin(
                vectors,
                firstRow,
                row -> input.place(firstLine + (row < rows ? tokens.lineOf(row) : tokens.flawLine()))
                        .description());
        Batch batch = new Batch(vectors, Selection.all(size), origin, true);
        for (Map.Entry<Integer, RowError> error : fields.errors().entrySet()) {
            batch.fail(error.getKey(), error.getValue());
        }
        if (flaw != null) {
            batch.fail(rows, RowError.fatal(() -> describe(flaw, input)));
        }
        if (columns < width) {
            batch = RejectsFile.reread(batch, fields.vector(width - 2), fields.vector(width - 1));
        }
        if (nulls.isEmpty()) {
            return batch;
        }
        // The origin keeps the text as it was, for the rejects file.
        Fields withNulls =
                new Fields(fields.bytes(), fields.slices().clone(), fields.records(), fields.separator(), Map.of());
        for (int row = 0; row < rows; row++) {
            applyNulls(fields.bytes(), withNulls.slices(), fields.records()[row]);
        }
        return batch.withColumns(withNulls.vectors(columns));
    }

    /** Rows that each have at least the table's fields, and the errors of those that did not. */
    private record Fields(byte[] bytes, long[] slices, int[] records, byte separator, Map<Integer, RowError> errors) {
        TextVector vector(int column) {
            return new TextVector(bytes, slices, records, column, separator);
        }

        Vector[] vectors(int count) {
            Vector[] vectors = new Vector[count];
            for (int column = 0; column < count; column++) {
                vectors[column] = vector(column);
            }
            return vectors;
        }
    }

    private Fields split(Tokenizer lines, int size, LineSyntax splitter) {
        TextBuilder values = new TextBuilder(Math.multiplyExact(size, width), lines.length());
        Map<Integer, RowError> errors = new HashMap<>();
        for (int row = 0; row < lines.rows(); row++) {
            int end = Slice.end(lines.slice(row, lines.fieldCount(row) - 1));
            RowError error = splitter.split(lines.bytes(), Slice.start(lines.slice(row, 0)), end, values, row * width);
            if (error != null) {
                errors.put(row, error);
            }
        }
        TextVector all = values.build();
        return new Fields(all.bytes(), all.slices(), evenRecords(size), all.separator(), errors);
    }

    private int[] evenRecords(int size) {
        int[] records = new int[size];
        for (int row = 0; row < size; row++) {
            records[row] = row * width;
        }
        return records;
    }

    private Fields reshape(Tokenizer tokens, int size) {
        long[] slices = new long[Math.multiplyExact(size, width)];
        Arrays.fill(slices, Slice.NULL | Slice.PLAIN);
        Map<Integer, RowError> errors = new HashMap<>();
        for (int row = 0; row < tokens.rows(); row++) {
            reshape(tokens, row, slices, errors);
        }
        return new Fields(
                tokens.bytes(), slices, evenRecords(size), layout.dialect().delimiter(), errors);
    }

    private boolean isRegular(Tokenizer tokens) {
        for (int row = 0; row < tokens.rows(); row++) {
            if (tokens.fieldCount(row) != width && !hasEmptySurplus(tokens, row)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasEmptySurplus(Tokenizer tokens, int row) {
        int fields = tokens.fieldCount(row);
        boolean empty = fields > width && fields <= layout.mostFields();
        for (int field = width; field < fields && empty; field++) {
            empty = Slice.isNull(Slice.trim(tokens.bytes(), tokens.slice(row, field)));
        }
        return empty;
    }

    /** Copies a row's slices to their place among rows of one width. */
    private void reshape(Tokenizer tokens, int row, long[] slices, Map<Integer, RowError> errors) {
        int fields = tokens.fieldCount(row);
        System.arraycopy(tokens.slices(), tokens.records()[row], slices, row * width, Math.min(fields, width));
        if (fields == width || (fields < width && padsShortRows) || hasEmptySurplus(tokens, row)) {
            return;
        }
        if (fields > width) {
            slices[row * width + width - 1] = joinSurplus(tokens, row);
        }
        String fix = fields > width
                ? input.isSheet()
                        ? "Name the column of each cell in the header"
                        : "Put quotes around a value that holds the delimiter"
                : "Add the missing fields, or set pad_short_rows";
        errors.put(
                row,
                RejectsFile.wrongFieldCount(() -> "the row has " + Wording.count(fields, "field")
                        + ", but the table has " + Wording.count(width, "column") + ". " + fix + "." + layout.doubt()));
    }

    /** Moves the surplus fields up against the last column's, with delimiters between them, so that none is lost. */
    private long joinSurplus(Tokenizer tokens, int row) {
        byte[] bytes = tokens.bytes();
        int start = Slice.start(tokens.slice(row, width - 1));
        int end = Slice.end(tokens.slice(row, width - 1));
        for (int field = width; field < tokens.fieldCount(row); field++) {
            long slice = tokens.slice(row, field);
            bytes[end++] = layout.dialect().delimiter();
            System.arraycopy(bytes, Slice.start(slice), bytes, end, Slice.length(slice));
            end += Slice.length(slice);
        }
        return Slice.of(start, end - start);
    }

    private void applyNulls(byte[] bytes, long[] slices, int record) {
        long kept = -1;
        for (int at = record; at < record + columns; at++) {
            long slice = Slice.trim(bytes, slices[at]);
            for (byte[] text : nulls) {
                if (Slice.length(slice) == text.length
                        && Arrays.equals(bytes, Slice.start(slice), Slice.end(slice), text, 0, text.length)) {
                    slices[at] = Slice.NULL | Slice.PLAIN;
                    kept = ~Slice.JOINED;
                }
            }
            slices[at] &= kept;
        }
    }
}
