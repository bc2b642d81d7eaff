package io.keyhit.job;

import java.util.ArrayList;
import java.util.List;

/** Reads the keys that describe a table to read, or a file to write. */
final class TableReader {
    static final List<Key> KEYS = Section.keys(
            Key.FILE_OPTIONS,
            Key.FILE,
            Key.FILE_LIST,
            Key.CONNECTION,
            Key.TABLE,
            Key.QUERY,
            Key.WHERE,
            Key.TYPES,
            Key.FILTER,
            Key.STEPS,
            Key.SORTED);
    static final List<Key> OUTPUT_KEYS =
            List.of(Key.FILE, Key.FORMAT, Key.DELIMITER, Key.HEADER, Key.WIDTHS, Key.ENCODING);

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
        if (!table.has(Key.FILE) && !table.has(Key.FILE_LIST)) {
            throw table.place()
                    .mistake(table.owner() + " needs the key file, file_list, or connection with table or query.");
        }
        table.refuse(List.of(Key.WHERE), "is a condition in SQL, for a database. For a file, use filter.");
        if (!table.has(Key.FILE)) {
            return new Location.File(
                    List.of(Values.text(table.get(Key.FILE_LIST), Key.FILE_LIST)),
                    true,
                    FileOptionsReader.ofTable(table, ""));
        }
        table.refuse(List.of(Key.FILE_LIST), "takes the place of file. Keep one of them.");
        if (table.get(Key.FILE) instanceof Node.Supplied supplied) {
            table.refuse(Key.FILE_OPTIONS, "is for a file, not for a program's own rows.");
            return (Location) supplied.value();
        }
        List<Text> paths = new ArrayList<>();
        for (Node path : table.items(Key.FILE)) {
            paths.add(Values.text(path, Key.FILE));
        }
        if (paths.isEmpty()) {
            throw table.place(Key.FILE).mistake("file names no file.");
        }
        return new Location.File(
                paths, false, FileOptionsReader.ofTable(table, paths.get(0).value()));
    }

    private Location relation(Section table) {
        table.refuse(
                Section.keys(Key.FILE_OPTIONS, Key.FILE, Key.FILE_LIST),
                "is for a file, but " + table.owner() + " has a connection. Keep one of them.");
        if (table.has(Key.TABLE) == table.has(Key.QUERY)) {
            throw table.place(Key.QUERY)
                    .mistake(table.owner() + " has a connection, and so needs either table or query.");
        }
        return new Location.Relation(
                connections.namedBy(table), table.name(Key.TABLE), table.text(Key.QUERY), table.text(Key.WHERE));
    }

    static OutputSpec output(Section output) {
        Text file = output.text(Key.FILE);
        return new OutputSpec(
                file == null || file.value().equals("-") ? null : file,
                FileOptionsReader.ofOutput(output),
                output.flag(Key.HEADER, true),
                output.place(Key.FILE));
    }

    private static void addTypes(List<Node.Entry> entries, boolean shared, List<TableSpec.DeclaredType> types) {
        for (Node.Entry entry : entries) {
            Text column = Values.name(entry.key(), Key.TYPES);
            types.add(new TableSpec.DeclaredType(column, TypeSpec.parse(Values.text(entry.value(), column)), shared));
        }
    }
}
