package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.keyhit.data.Limits;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.FileOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out a file's {@link Layout} from its first lines, and consumes everything above its first row. */
final class LayoutReader {
    private static final int PREVIEW_LINES = 100;
    private static final int PREVIEW_BYTES = 16 << 10;
    private static final int FEWEST_PREVIEW_LINES = 12;
    private static final int MOST_BLANK_BYTES = 2 << 20;
    private static final String DELIMITERS = ",;\t|";

    private final Input input;
    private final FileOptions options;
    private long linesAbove;
    private byte[] preview = {};
    private int previewLength;
    private boolean cut;
    private boolean endsBlank;

    private LayoutReader(Input input, FileOptions options) {
        this.input = input;
        this.options = options;
    }

    static Layout read(Input input, FileOptions options) {
        return new LayoutReader(input, options).read();
    }

    /** The layout of a file that has a row on each line, and no header. */
    static Layout ofLines(Input input, FileOptions options, LineSyntax syntax) {
        return new LayoutReader(input, options).ofLines(syntax);
    }

    private Layout ofLines(LineSyntax syntax) {
        requireText();
        skipLines(options.skipRows());
        loadPreview();
        Tokenizer lines = new Tokenizer(Dialect.LINES, input.isTranscoded());
        lines.tokenize(chunk(), Integer.MAX_VALUE);
        if (lines.rows() == 0 && (cut || lines.flaw() != null)) {
            throw unreadable(lines);
        }
        List<String> names = syntax.columns(new LineSyntax.Top() {
            @Override
            public byte[] peek(int length) {
                return input.peek(length);
            }

            @Override
            public Place place(int line) {
                return LayoutReader.this.place(line);
            }
        });
        int rowBytes = previewLength / Math.max(1, lines.rows()) + 1;
        return new Layout(Dialect.LINES, names, names.size(), linesAbove, 0, 0, rowBytes, false, "");
    }

    private void requireText() {
        if (input.peek(1).length == 0) {
            throw KeyhitException.data(input.name()
                    + (input.isSheet() ? " is empty: its sheet has no cells." : " is empty: it has no bytes.")
                    + " A table without rows still has its header.");
        }
        String kind = Signatures.describe(input.peek(Signatures.BYTES));
        if (kind != null) {
            throw KeyhitException.data(input.name() + " is not text. " + kind);
        }
    }

    private KeyhitException unreadable(Tokenizer top) {
        Tokenizer.Flaw flaw = top.flaw() == null ? Tokenizer.Flaw.OVERLONG_ROW : top.flaw();
        return KeyhitException.data(place(top.flawLine()) + ": "
                + (top.flaw() == null && endsBlank
                        ? "megabytes of blank lines stand where the first row should. Remove them."
                        : RowDecoder.describe(flaw, input)));
    }

    private Layout read() {
        requireText();
        int declared = declaredDelimiter();
        skipLines(options.skipRows());
        loadPreview();
        int delimiter = options.delimiter() != FileOptions.NONE ? options.delimiter() : declared;
        Preview chosen = delimiter != FileOptions.NONE ? preview(delimiter) : choose();
        List<String> columns = options.columns();
        return columns == null
                ? withHeader(chosen)
                : layout(chosen, columns, new Tokenizer(chosen.dialect(), false), 0);
    }

    /** Consumes a first line such as {@code sep=;}. */
    private int declaredDelimiter() {
        byte[] start = input.peek(6);
        if (start.length < 6
                || !new String(start, 0, 4, ISO_8859_1).equalsIgnoreCase("sep=")
                || start[4] < '\t'
                || Dialect.isLineBreak(start[4])
                || !Dialect.isLineBreak(start[5])) {
            return FileOptions.NONE;
        }
        skipLines(1);
        return start[4];
    }

    private void skipLines(long count) {
        for (long left = count; left > 0; ) {
            byte[] block = input.peek(PREVIEW_BYTES + 1);
            int limit = Math.min(block.length, PREVIEW_BYTES);
            if (limit == 0) {
                return;
            }
            int at = 0;
            for (; at < limit && left > 0; at++) {
                if (block[at] == '\n' || (block[at] == '\r' && (at + 1 == block.length || block[at + 1] != '\n'))) {
                    left--;
                    linesAbove++;
                }
            }
            input.skip(at);
        }
    }

    /** Takes the first lines that hold something, or fewer if they are long. */
    private void loadPreview() {
        int lines = 0;
        boolean filled = false;
        int filledLength = 0;
        int at = 0;
        for (int size = PREVIEW_BYTES; ; size = (int) Math.min(4L * size, RawChunk.LONGEST)) {
            preview = input.peek(size);
            for (; at < preview.length - 1 && lines < PREVIEW_LINES; at++) {
                if (preview[at] == '\n' || (preview[at] == '\r' && preview[at + 1] != '\n')) {
                    lines += filled ? 1 : 0;
                    filledLength = filled ? at + 1 : filledLength;
                    filled = false;
                    previewLength = at + 1;
                } else if (!filled) {
                    filled = (preview[at] & 0xFF) > ' ' && DELIMITERS.indexOf(preview[at]) < 0;
                }
            }
            cut = preview.length == size || lines == PREVIEW_LINES;
            if (!cut) {
                previewLength = preview.length;
            }
            endsBlank = cut && previewLength - filledLength > MOST_BLANK_BYTES;
            previewLength = endsBlank ? filledLength : previewLength;
            if (!cut || endsBlank || lines >= (size > 1 << 20 ? 2 : FEWEST_PREVIEW_LINES) || size == RawChunk.LONGEST) {
                return;
            }
        }
    }

    private Preview preview(int delimiter) {
        Preview unspaced = new Preview(
                new Dialect((byte) delimiter, options.quote(), false), chunk(), options, input.isTranscoded());
        if (options.columns() != null || !hasSpaceAfterEachDelimiter(unspaced)) {
            return unspaced;
        }
        return new Preview(
                new Dialect((byte) delimiter, options.quote(), true), chunk(), options, input.isTranscoded());
    }

    private RawChunk chunk() {
        RawChunk chunk = new RawChunk();
        chunk.hold(preview, previewLength);
        return chunk;
    }

    private boolean hasSpaceAfterEachDelimiter(Preview read) {
        byte delimiter = read.dialect().delimiter();
        boolean quoted = false;
        boolean any = false;
        for (int at = read.headerStart();
                at + 1 < previewLength && (quoted || !Dialect.isLineBreak(preview[at]));
                at++) {
            quoted ^= preview[at] == options.quote();
            if (!quoted && preview[at] == delimiter && !Dialect.isLineBreak(preview[at + 1])) {
                if (preview[at + 1] != ' ') {
                    return false;
                }
                any = true;
            }
        }
        return any && delimiter != ' ';
    }

    /** The reading under the delimiter that fits best. */
    private Preview choose() {
        String text = new String(preview, 0, previewLength, ISO_8859_1);
        List<Preview> best = new ArrayList<>();
        for (int i = 0; i < DELIMITERS.length(); i++) {
            char delimiter = DELIMITERS.charAt(i);
            Preview read = text.indexOf(delimiter) < 0 || delimiter == options.quote() ? null : preview(delimiter);
            if (read != null
                    && read.fit() > 0
                    && (best.isEmpty() || read.fit() >= best.get(0).fit())) {
                best.removeIf(worse -> worse.fit() < read.fit());
                best.add(read);
            }
        }
        if (best.size() > 1) {
            throw KeyhitException.data(place(best.get(0).headerLine()) + ": both " + shown(best.get(0)) + " and "
                    + shown(best.get(1)) + " could separate the columns. Name the right one in delimiter.");
        }
        return best.isEmpty() ? preview(options.decimalMark() == ',' ? ';' : ',') : best.get(0);
    }

    private static String shown(Preview read) {
        return Wording.quote(Character.toString(read.dialect().delimiter()));
    }

    private Layout withHeader(Preview read) {
        Tokenizer top = new Tokenizer(read.dialect(), input.isTranscoded());
        int length = top.tokenize(chunk(), read.titles() + 1);
        if (top.flaw() != null || (top.rows() == 0 && cut)) {
            throw unreadable(top);
        }
        if (top.rows() == 0) {
            throw KeyhitException.data(input.name() + " is empty: it has no header"
                    + (options.skipRows() > 0 ? " below the lines that skip_rows passes over." : "."));
        }
        if (top.fieldCount(read.titles()) > Limits.COLUMNS + RejectsFile.COLUMNS.size() + 1) {
            throw tooManyColumns(read);
        }
        List<String> names = new ArrayList<>();
        for (int field = 0; field < top.fieldCount(read.titles()); field++) {
            names.add(top.string(read.titles(), field).strip());
        }
        while (names.size() > 1 && names.get(names.size() - 1).isEmpty() && read.isEmptyColumn(names.size() - 1)) {
            names.remove(names.size() - 1);
        }
        return layout(read, names, top, Math.min(length, previewLength));
    }

    private Layout layout(Preview read, List<String> names, Tokenizer top, int length) {
        if (RejectsFile.ownColumns(names) > Limits.COLUMNS) {
            throw tooManyColumns(read);
        }
        Set<String> seen = new HashSet<>();
        for (String name : names.subList(0, RejectsFile.ownColumns(names))) {
            if (name.indexOf(0) >= 0) {
                throw KeyhitException.data(
                        place(read.headerLine())
                                + ": the header holds zero bytes. If the file is UTF-16 without a byte-order mark, say so in encoding: UTF-16LE.");
            }
            if (!name.isEmpty() && !seen.add(Names.key(name))) {
                throw KeyhitException.data(place(read.headerLine()) + ": two columns are named " + name
                        + ". Rename one, or name all of them in columns, with header: false and skip_rows: 1.");
            }
        }
        input.skip(length);
        return new Layout(
                read.dialect(),
                names,
                read.mostFields(),
                linesAbove + top.lines(),
                read.titles(),
                top.blankLines(),
                previewLength / Math.max(1, read.rows()) + 1,
                endsWithCrlf(),
                doubt(read));
    }

    private boolean endsWithCrlf() {
        int at = previewLength - 1;
        while (at > 0 && preview[at] != '\n') {
            at--;
        }
        return at > 0 && preview[at - 1] == '\r';
    }

    private String doubt(Preview read) {
        if (read.titles() > 0) {
            return " What is above " + place(read.headerLine())
                    + " was taken for a title; if it is the header, set skip_rows to 0.";
        }
        boolean doubtful =
                options.columns() == null && (!read.isConsistent() || read.fit() == 0 || read.hasGapInHeader());
        return doubtful
                ? " If " + place(read.headerLine())
                        + " is a title, pass over it with skip_rows; if it has another separator, name that in delimiter."
                : "";
    }

    private KeyhitException tooManyColumns(Preview read) {
        return KeyhitException.data(place(read.headerLine()) + ": the table is past the limit of 20,000 columns.");
    }

    private Place place(int previewLine) {
        return input.place(linesAbove + previewLine + 1);
    }
}
