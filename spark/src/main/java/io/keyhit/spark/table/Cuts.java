package io.keyhit.spark.table;

import io.keyhit.table.Table;
import io.keyhit.table.file.CsvPieces;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Cuts CSV files into pieces of whole rows. A cut is first put at a line break, which may be inside quotes. The
 * executors then count the rows of each piece, and where the last one proves unfinished, the cut moves back to its start
 * and the next piece is counted again.
 */
final class Cuts {
    /** How far past the wanted place a line break is looked for. */
    private static final int SEARCHED_BYTES = 1 << 20;

    /** A piece, and the rows of the table that come before it. */
    record Numbered(SourceFile.Piece piece, long rowsAbove) implements Serializable {}

    private record Span(int file, long from, long to) {}

    /** Where a file's rows start, or -1 if it stays whole, and where its pieces are meant to end. */
    private record Draft(SourceFile file, long start, long linesAbove, List<Long> ends) {}

    private final JavaSparkContext spark;
    private final Storage storage;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Span, CsvPieces.Extent> counted = new HashMap<>();

    private Cuts(JavaSparkContext spark, Storage storage) {
        this.spark = spark;
        this.storage = storage;
    }

    static List<Numbered> of(JavaSparkContext spark, Storage storage, List<SourceFile> files, long pieceBytes) {
        Cuts cuts = new Cuts(spark, storage);
        for (SourceFile file : files) {
            try {
                cuts.drafts.add(cuts.draft(file, pieceBytes));
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
        while (true) {
            List<Span> unknown = new ArrayList<>();
            List<Numbered> pieces = cuts.walk(unknown);
            if (unknown.isEmpty()) {
                return pieces;
            }
            cuts.count(unknown);
        }
    }

    private Draft draft(SourceFile file, long pieceBytes) throws IOException {
        CsvPieces top = file.size() > pieceBytes && file.canBeCut() ? file.top(storage) : null;
        if (top == null || top.start() < 0) {
            return new Draft(file, -1, 0, List.of(file.size()));
        }
        List<Long> ends = new ArrayList<>();
        for (long at = top.start() + pieceBytes; at < file.size(); at += pieceBytes) {
            try (InputStream rest = new BufferedInputStream(storage.read(file.path(), at, at + SEARCHED_BYTES))) {
                int next;
                while ((next = rest.read()) >= 0 && next != '\n') {
                    at++;
                }
                if (next >= 0 && at + 1 < file.size()) {
                    ends.add(at + 1);
                }
            }
        }
        ends.add(file.size());
        return new Draft(file, top.start(), top.linesAbove(), ends);
    }

    /** The pieces by what is known. They are right only if none is added to {@code unknown}. */
    private List<Numbered> walk(List<Span> unknown) {
        List<Numbered> pieces = new ArrayList<>();
        long rows = 0;
        for (int file = 0; file < drafts.size(); file++) {
            Draft draft = drafts.get(file);
            long from = draft.start();
            long lines = draft.linesAbove();
            for (long end : draft.ends()) {
                boolean endsFile = end == draft.file().size();
                Span span = new Span(file, from, end);
                CsvPieces.Extent extent = counted.get(span);
                if (extent == null && !(endsFile && file == drafts.size() - 1)) {
                    unknown.add(span);
                }
                boolean stops = extent != null && extent.flawed() && unknown.isEmpty();
                long to = stops || endsFile
                        ? draft.file().size()
                        : extent == null || extent.flawed() ? end : from + extent.bytes();
                pieces.add(new Numbered(new SourceFile.Piece(draft.file(), from, to, lines), rows));
                if (stops) {
                    return pieces;
                }
                from = to;
                rows += extent == null ? 0 : extent.rows();
                lines += extent == null ? 0 : extent.lines();
            }
        }
        return pieces;
    }

    private void count(List<Span> spans) {
        List<SourceFile.Piece> pieces = spans.stream()
                .map(span -> new SourceFile.Piece(drafts.get(span.file()).file(), span.from(), span.to(), 0))
                .toList();
        Storage files = storage;
        List<long[]> results = spark.parallelize(
                        IntStream.range(0, pieces.size()).boxed().toList(), pieces.size())
                .map(index -> survey(pieces.get(index), files))
                .collect();
        for (int i = 0; i < spans.size(); i++) {
            long[] result = results.get(i);
            counted.put(spans.get(i), new CsvPieces.Extent(result[0], result[1], result[2], result[3] != 0));
        }
    }

    /** An extent as an array, which any of Spark's serializers can take. */
    private static long[] survey(SourceFile.Piece piece, Storage storage) {
        SourceFile file = piece.file();
        if (piece.to() == file.size()) {
            try (Table table = piece.open(storage)) {
                long rows = 0;
                for (Scanning batches = new Scanning(table); batches.hasNext(); ) {
                    rows += batches.next().size();
                }
                return new long[] {0, rows, 0, 0};
            }
        }
        try {
            CsvPieces.Extent extent = file.top(storage).survey(storage.read(file.path(), piece.from(), piece.to()));
            return new long[] {extent.bytes(), extent.rows(), extent.lines(), extent.flawed() ? 1 : 0};
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
