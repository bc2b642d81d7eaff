package io.keyhit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Limits;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the keys that say how a file is laid out. */
final class FileOptionsReader {
    private FileOptionsReader() {}

    /** The options of a table that has a file of about that name. */
    static FileOptions ofTable(Section table, String file) {
        Format format =
                table.has(Key.FORMAT) ? table.choice(Key.FORMAT, Format.CSV) : Format.of(file, table.has(Key.WIDTHS));
        return read(table, Key.FILE_OPTIONS, columns(table, format));
    }

    static FileOptions ofOutput(Section output) {
        FileOptions options = read(output, TableReader.OUTPUT_KEYS, null);
        if (!options.encoding().canEncode()) {
            throw output.place(Key.ENCODING)
                    .mistake("the encoding " + options.encoding() + " can be read but not written.");
        }
        return options;
    }

    private static FileOptions read(Section file, List<Key> keys, @Nullable List<String> columns) {
        Format format = file.has(Key.FORMAT) ? file.choice(Key.FORMAT, Format.CSV) : null;
        if (format == Format.FIXED && !file.has(Key.WIDTHS)) {
            throw file.place(Key.FORMAT).mistake("a fixed-width file needs widths, as in widths: {id: 3, city: 20}.");
        }
        int quote = file.has(Key.QUOTE) ? character(Values.text(file.get(Key.QUOTE), Key.QUOTE), Key.QUOTE) : '"';
        List<String> nulls = new ArrayList<>();
        for (Node text : file.items(Key.NULLS)) {
            nulls.add(Values.text(text, Key.NULLS).value());
        }
        Map<Key, Place> given = new LinkedHashMap<>();
        for (Key key : keys) {
            if (file.has(key)) {
                given.put(key, file.place(key));
            }
        }
        return new FileOptions(
                format,
                delimiter(file, quote),
                quote,
                columns,
                file.has(Key.WIDTHS) ? widths(file.get(Key.WIDTHS)) : List.of(),
                file.name(Key.SHEET),
                file.has(Key.SKIP_ROWS) ? file.count(Key.SKIP_ROWS) : -1,
                encoding(file),
                nulls,
                decimalMark(file),
                file.flag(Key.PAD_SHORT_ROWS, false),
                given);
    }

    private static char decimalMark(Section file) {
        Text mark = file.text(Key.DECIMAL_MARK);
        if (mark != null && !mark.value().equals(".") && !mark.value().equals(",")) {
            throw mark.place().mistake("decimal_mark is \".\" or \",\", not " + Wording.quote(mark.value()) + ".");
        }
        return mark == null ? '.' : mark.value().charAt(0);
    }

    private static @Nullable List<String> columns(Section table, Format format) {
        List<Text> columns = table.namesOrNone(Key.COLUMNS);
        if (format == Format.FIXED && table.flag(Key.HEADER, false)) {
            throw table.place(Key.HEADER)
                    .mistake("a fixed-width file has no header. Pass over a line of names with skip_rows: 1.");
        }
        boolean mayHaveHeader = format == Format.CSV || format == Format.XLSX;
        if (mayHaveHeader && table.flag(Key.HEADER, true) != columns.isEmpty()) {
            throw columns.isEmpty()
                    ? table.place(Key.HEADER).mistake("a file with header: false needs its columns named in columns.")
                    : table.place(Key.COLUMNS)
                            .mistake(
                                    "columns names the columns of a file without a header. Add header: false, or remove it.");
        }
        return columns.isEmpty() ? null : columns.stream().map(Text::value).toList();
    }

    private static List<FileOptions.Width> widths(Node node) {
        List<FileOptions.Width> widths = new ArrayList<>();
        long total = 0;
        for (Node.Entry entry : Values.entries(node instanceof Node.Scalar ? pairs(node) : node, Key.WIDTHS)) {
            long characters = Values.count(entry.value(), Key.WIDTHS);
            total += characters;
            if (characters == 0 || total > Limits.ROW_BYTES) {
                throw entry.value()
                        .place()
                        .mistake("a column is at least 1 character wide, and a row is within the limit of 64 MiB.");
            }
            widths.add(new FileOptions.Width(Values.name(entry.key(), Key.WIDTHS), (int) characters));
        }
        if (widths.isEmpty() || widths.size() > Limits.COLUMNS) {
            throw node.place().mistake("widths names at least one column, and at most the limit of 20,000.");
        }
        return widths;
    }

    /** The mapping that a flag spells as {@code id=3,city=20}. */
    private static Node pairs(Node node) {
        List<Node.Entry> entries = new ArrayList<>();
        for (Text pair : Values.names(node, Key.WIDTHS)) {
            int sign = Math.max(pair.value().lastIndexOf('='), pair.value().lastIndexOf(':'));
            if (sign < 0) {
                throw node.place().mistake("widths takes each column with its width, as in id=3,city=20.");
            }
            entries.add(new Node.Entry(
                    new Node.Scalar(pair.value().substring(0, sign), node.place()),
                    new Node.Scalar(pair.value().substring(sign + 1), node.place())));
        }
        return new Node.Mapping(entries, node.place());
    }

    private static int delimiter(Section table, int quote) {
        Text written = table.text(Key.DELIMITER);
        if (written == null) {
            return FileOptions.NONE;
        }
        int delimiter = character(written, Key.DELIMITER);
        if (delimiter == FileOptions.NONE || delimiter == quote) {
            throw written.place().mistake("delimiter must be a character, and not the quote.");
        }
        return delimiter;
    }

    private static int character(Text written, Key key) {
        String text = written.value();
        if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.isEmpty() || text.equalsIgnoreCase("none")) {
            return FileOptions.NONE;
        }
        if (text.length() != 1 || text.charAt(0) >= 0x80 || text.equals("\n") || text.equals("\r")) {
            throw written.place()
                    .mistake(key + " takes one ASCII character or the word tab, not " + Wording.quote(text) + ".");
        }
        return text.charAt(0);
    }

    private static Charset encoding(Section table) {
        Text name = table.name(Key.ENCODING);
        if (name == null) {
            return UTF_8;
        }
        try {
            return Charset.forName(name.value());
        } catch (IllegalArgumentException e) {
            throw name.place()
                    .mistake("encoding " + Wording.quote(name.value())
                            + " is not known. Common ones are UTF-8, windows-1252, ISO-8859-1 and UTF-16.");
        }
    }
}
