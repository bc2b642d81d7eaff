package io.keyhit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Names;
import io.keyhit.error.Wording;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the keys that describe a table to read, or a file to write. */
final class TableReader {
    static final List<Key> KEYS = Section.keys(
            Key.FILE_OPTIONS,
            Key.FILE,
            Key.CONNECTION,
            Key.TABLE,
            Key.QUERY,
            Key.WHERE,
            Key.TYPES,
            Key.FILTER,
            Key.STEPS,
            Key.SORTED);
    static final List<Key> OUTPUT_KEYS = List.of(Key.FILE, Key.FORMAT, Key.DELIMITER, Key.HEADER, Key.ENCODING);

    private final List<Node.Entry> sharedTypes;

    private final Connections connections;

    TableReader(List<Node.Entry> sharedTypes, Connections connections) {
        this.sharedTypes = sharedTypes;
        this.connections = connections;
    }

    TableSpec read(Section table) {
        Location location = table.has(Key.CONNECTION) ? relation(table) : file(table);
        List<TableSpec.DeclaredType> types = new ArrayList<>();
        addTypes(table.entries(Key.TYPES), false, types);
        addTypes(Values.entries(new Node.Mapping(sharedTypes, table.place()), Key.TYPES), true, types);
        return new TableSpec(
                location,
                types,
                table.expression(Key.FILTER),
                StepReader.read(table, this),
                table.flag(Key.SORTED, false));
    }

    private static Location file(Section table) {
        table.refuse(
                List.of(Key.TABLE, Key.QUERY), "needs connection beside it, which names one of the job's connections.");
        if (!table.has(Key.FILE)) {
            throw table.place().mistake(table.owner() + " needs the key file, or connection with table or query.");
        }
        table.refuse(List.of(Key.WHERE), "is a condition in SQL, for a database. For a file, use filter.");
        if (table.get(Key.FILE) instanceof Node.Supplied supplied) {
            table.refuse(Key.FILE_OPTIONS, "is for a file, not for a program's own rows.");
            return (Location) supplied.value();
        }
        List<Node> files = Values.items(table.get(Key.FILE));
        if (files.size() != 1) {
            throw table.place(Key.FILE).mistake("this version of Keyhit reads one file for each table, not a list.");
        }
        return new Location.File(Values.text(files.get(0), Key.FILE), options(table));
    }

    private Location relation(Section table) {
        table.refuse(
                Section.keys(Key.FILE_OPTIONS, Key.FILE),
                "is for a file, but " + table.owner() + " has a connection. Keep one of them.");
        if (table.has(Key.TABLE) == table.has(Key.QUERY)) {
            throw table.place(Key.QUERY)
                    .mistake(table.owner() + " has a connection, and so needs either table or query.");
        }
        return new Location.Relation(
                connections.namedBy(table), table.name(Key.TABLE), table.text(Key.QUERY), table.text(Key.WHERE));
    }

    static OutputSpec output(Section output) {
        checkFormat(output);
        Text file = output.text(Key.FILE);
        Charset encoding = encoding(output);
        if (!encoding.canEncode()) {
            throw output.place(Key.ENCODING).mistake("the encoding " + encoding + " can be read but not written.");
        }
        return new OutputSpec(
                file == null || file.value().equals("-") ? null : file,
                delimiter(output, '"'),
                output.flag(Key.HEADER, true),
                encoding,
                output.has(Key.FORMAT),
                output.place(Key.FILE));
    }

    private static void addTypes(List<Node.Entry> entries, boolean shared, List<TableSpec.DeclaredType> types) {
        for (Node.Entry entry : entries) {
            Text column = Values.name(entry.key(), Key.TYPES);
            types.add(new TableSpec.DeclaredType(column, TypeSpec.parse(Values.text(entry.value(), column)), shared));
        }
    }

    private static CsvOptions options(Section table) {
        checkFormat(table);
        int quote = table.has(Key.QUOTE) ? character(Values.text(table.get(Key.QUOTE), Key.QUOTE), Key.QUOTE) : '"';
        List<String> nulls = new ArrayList<>();
        for (Node text : table.items(Key.NULLS)) {
            nulls.add(Values.text(text, Key.NULLS).value());
        }
        Text mark = table.text(Key.DECIMAL_MARK);
        if (mark != null && !mark.value().equals(".") && !mark.value().equals(",")) {
            throw mark.place().mistake("decimal_mark is \".\" or \",\", not " + Wording.quote(mark.value()) + ".");
        }
        return new CsvOptions(
                delimiter(table, quote),
                quote,
                columns(table),
                table.has(Key.SKIP_ROWS) ? table.count(Key.SKIP_ROWS) : -1,
                encoding(table),
                nulls,
                mark == null ? '.' : mark.value().charAt(0),
                table.flag(Key.PAD_SHORT_ROWS, false),
                table.has(Key.FORMAT));
    }

    private static @Nullable List<String> columns(Section table) {
        List<Text> columns = table.namesOrNone(Key.COLUMNS);
        if (table.flag(Key.HEADER, true) != columns.isEmpty()) {
            throw columns.isEmpty()
                    ? table.place(Key.HEADER).mistake("a file with header: false needs its columns named in columns.")
                    : table.place(Key.COLUMNS)
                            .mistake(
                                    "columns names the columns of a file without a header. Add header: false, or remove it.");
        }
        return columns.isEmpty() ? null : columns.stream().map(Text::value).toList();
    }

    private static void checkFormat(Section table) {
        Text format = table.text(Key.FORMAT);
        if (format != null && !Names.same(format.value(), "csv")) {
            throw format.place()
                    .mistake("this version of Keyhit supports only the format csv, not " + Wording.quote(format.value())
                            + ".");
        }
    }

    private static int delimiter(Section table, int quote) {
        Text written = table.text(Key.DELIMITER);
        if (written == null) {
            return CsvOptions.NONE;
        }
        int delimiter = character(written, Key.DELIMITER);
        if (delimiter == CsvOptions.NONE || delimiter == quote) {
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
            return CsvOptions.NONE;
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
