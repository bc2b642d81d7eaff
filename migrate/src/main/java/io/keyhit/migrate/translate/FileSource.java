package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the flat file of a source or a lookup as PowerCenter does: by position, with text cut to its field. */
final class FileSource {
    /** No text has it, so that a whole line is one column. */
    private static final String NO_DELIMITER = "\u001f";

    private static final String LINE = "line";

    private final FlatFile file;
    private final List<Port> fields;
    private final Stage stage;
    private final List<String> columns = new ArrayList<>();
    private final Block types = new Block();
    private final Map<String, Value> values = new HashMap<>();

    FileSource(Context context, Instance instance, List<Port> fields) {
        this.file = new FlatFile(instance);
        this.fields = fields.stream()
                .filter(field -> !Names.same(field.name(), "CurrentlyProcessedFileName"))
                .toList();
        boolean isLookup = instance.type().equals(Instance.LOOKUP);
        String role = isLookup ? "Lookup source" : "Source";
        if (instance.properties().is("Input Type", "Command")) {
            throw new Refusal("it is read through a command, and a job runs none: "
                            + instance.properties().get("Command"))
                    .in(instance.name());
        }
        String path = context.files()
                .path(
                        new Environment(context, instance, null),
                        role,
                        isLookup ? "LOOKUP_DIR" : "SOURCE_DIR",
                        Namespace.plain(instance.definition().name()) + (file.isFixed() ? ".txt" : ".csv"));
        Block table =
                Block.of(instance.properties().is(role + " filetype", "Indirect") ? Key.FILE_LIST : Key.FILE, path);
        if (!path.endsWith(".csv")) {
            table.put(Key.FORMAT, "csv");
        }
        this.stage = Stage.reading(instance.name(), table, context.newRows());
        if (file.isFixed()) {
            stage.rows().columns().reserve(LINE);
        }
        this.fields.forEach(field -> columns.add(stage.fresh(field.name())));
        describe(file.encoded(table));
    }

    private void describe(Block table) {
        if (!file.get("ROWDELIMITER").matches("|0|10|13")
                || (file.isFixed()
                        ? !file.isOn("LINESEQUENTIAL") && !file.get("PADBYTES").matches("|1|2")
                        : file.isOn("CONSECDELIMITERSASONE")
                                || !file.get("ESCAPE_CHARACTER").isEmpty())) {
            throw new Refusal(
                            "its rows are not lines, or it has an escape character or takes several delimiters for one.")
                    .in(file.instance().name());
        }
        // The key widths would drop the blanks around each value, which PowerCenter keeps.
        table.put(Key.DELIMITER, file.isFixed() ? NO_DELIMITER : file.delimiter());
        if (file.isFixed() || !file.get("QUOTE_CHARACTER").matches("(?i)|DOUBLE")) {
            table.put(
                    Key.QUOTE,
                    !file.isFixed() && file.get("QUOTE_CHARACTER").equalsIgnoreCase("SINGLE") ? "'" : "none");
        }
        table.put(Key.HEADER, false).put(Key.COLUMNS, file.isFixed() ? List.of(LINE) : columns);
        if (file.instance().flatFile().count("SKIPROWS") > 0) {
            table.put(Key.SKIP_ROWS, file.instance().flatFile().count("SKIPROWS"));
        }
        if (!file.isFixed()) {
            table.put(Key.PAD_SHORT_ROWS, true);
        }
    }

    Stage stage() {
        return stage;
    }

    /** The column that has a field's value. */
    Value value(Port field) {
        if (!fields.contains(field)) {
            throw new Refusal("a job cannot give " + field.name() + ".")
                    .in(file.instance().name());
        }
        return values.computeIfAbsent(field.key(), key -> read(field, columns.get(fields.indexOf(field))));
    }

    private Value read(Port field, String column) {
        Form form = Form.ofPort(field.field());
        Value text = new Value(file.isFixed() ? slice(field, form) : column, Kind.TEXT, Value.UNBOUNDED);
        if (form.kind() == Kind.TEXT) {
            return stage.derive(
                    column,
                    file.isFixed() || form.bound() == Value.UNBOUNDED
                            ? new Value(
                                    file.isFixed() ? text.text() : "TO_CHAR(" + text + ")",
                                    Kind.TEXT,
                                    Math.max(form.bound(), file.isFixed() ? width(field) : 0))
                            : text.in("SUBSTR", Kind.TEXT, form.bound(), 1, form.bound()));
        }
        Kind kind = form.kind() == Kind.TIME ? Kind.TIME : Kind.DOUBLE;
        boolean isSpelled = kind != Kind.TIME
                && (file.hasDecimalComma() || !file.thousandsMark().isEmpty());
        if (!file.isFixed() && !isSpelled) {
            types.put(
                    column,
                    kind == Kind.TIME
                            ? "timestamp " + file.dateFormat(field)
                            : form.kind().typeName());
            stage.table().put(Key.TYPES, types);
            return new Value(column, form.kind() == Kind.INTEGER ? Kind.INTEGER : kind, form.bound());
        } else if (kind == Kind.TIME) {
            return stage.derive(
                    column, text.in("TO_DATE", kind, Value.UNBOUNDED, Value.literal(file.dateFormat(field))));
        }
        String digits = file.thousandsMark().isEmpty()
                ? text.text()
                : "REPLACECHR(1, " + text + ", " + Value.literal(file.thousandsMark()) + ", '')";
        return stage.derive(
                column,
                new Value(
                        "TO_DECIMAL(" + (file.hasDecimalComma() ? "REPLACECHR(1, " + digits + ", ',', '.')" : digits)
                                + ")",
                        kind,
                        Value.UNBOUNDED));
    }

    private static int width(Port field) {
        return field.field().count(field.field().get("PHYSICALLENGTH").isEmpty() ? "PRECISION" : "PHYSICALLENGTH");
    }

    /** A fixed-width field is NULL past the line's end, and if it starts with the null character or repeats it. */
    private String slice(Port field, Form form) {
        int start = 1
                + (field.field().get("PHYSICALOFFSET").isEmpty()
                        ? fields.subList(0, fields.indexOf(field)).stream()
                                .mapToInt(FileSource::width)
                                .sum()
                        : field.field().count("PHYSICALOFFSET"));
        String text = "SUBSTR(" + LINE + ", " + start + ", " + width(field) + ")";
        String isNull = file.isOn("REPEATABLE")
                ? "LTRIM(" + text + ", " + file.nullMark() + ") = ''"
                : "IN(SUBSTR(" + LINE + ", " + start + ", 1), " + file.nullMark() + ", '')";
        return "IIF(" + isNull + ", NULL, "
                + (file.isOn("STRIPTRAILINGBLANKS") && form.kind() == Kind.TEXT ? "RTRIM(" + text + ")" : text) + ")";
    }
}
