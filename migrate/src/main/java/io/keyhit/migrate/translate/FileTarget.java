package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Casts;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A flat file target, which rounds numbers and cuts text to its fields. */
final class FileTarget {
    private static final Pattern LINE_BREAK = Pattern.compile("(?i)CHR\\s*\\(\\s*1[03]\\s*\\)");

    private final Context context;
    private final Instance target;
    private final FlatFile file;
    private final boolean makesLineBreaks;

    private FileTarget(Context context, Instance target) {
        this.context = context;
        this.target = target;
        this.file = new FlatFile(target);
        this.makesLineBreaks = context.upstream(target).stream()
                .flatMap(instance -> instance.ports().stream())
                .anyMatch(port -> LINE_BREAK.matcher(port.expression()).find());
    }

    static Delivery translate(Context context, Instance target) {
        Properties settings = target.properties();
        if (settings.isOn("Append if Exists")) {
            throw new Refusal("it is appended to, and a job would replace it.");
        } else if (settings.is("Output Type", "Command")
                || settings.is("Header Options", "Use header command output")
                || settings.has("Footer Command")) {
            throw new Refusal(
                    "it is written through a command, or has a header or a footer from one, and a job runs none.");
        } else if (target.ports().stream().anyMatch(port -> port.field().is("ISFILENAMEFIELD", "YES"))) {
            throw new Refusal("a port names its files, and a job's target is one file.");
        }
        return new FileTarget(context, target).delivery();
    }

    private Delivery delivery() {
        Inputs inputs = new Inputs(context, target, target.ports());
        if (!inputs.stage().rows().changes().equals(Set.of(Change.INSERT))) {
            context.note(target, "a file takes only the rows that are flagged for insert.");
        }
        boolean hasHeader = target.properties().is("Header Options", "Output Field Names");
        Map<String, Value> values = new LinkedHashMap<>();
        Block widths = new Block();
        for (Port field : target.ports()) {
            String name = (hasHeader && values.isEmpty() ? "#" : "") + field.name();
            Value value = spelled(field, inputs.arriving(field));
            if (file.isFixed()) {
                int width = width(field);
                name = hasHeader && name.length() > width ? name.substring(0, width) : name;
                value = padded(field, value, width);
                widths.put(name, width);
            }
            if (values.put(name, value) != null) {
                throw new Refusal("its header would have " + name + " twice.");
            }
        }
        String fallback = Namespace.plain(target.name()).toLowerCase(Locale.ROOT) + ".out";
        String path = context.files().path(new Environment(context, target, null), "Output", "TARGET_DIR", fallback);
        Block keys = Block.of(Key.FILE, path);
        if (file.isFixed()) {
            keys.put(Key.FORMAT, "fixed").put(Key.WIDTHS, widths);
        } else {
            keys.put(Key.FORMAT, "csv").put(Key.DELIMITER, file.delimiter());
            context.note(
                    target,
                    "a value with a delimiter, a quote or a line break, or a NULL that is alone on its line, is written in double quotes, whatever the file's own quotes are.");
        }
        Stage stage = Routing.flaggedFor(Change.INSERT, inputs.stage());
        return new Delivery(stage, file.encoded(keys.put(Key.HEADER, hasHeader)), Fields.fill(stage, values));
    }

    private int width(Port field) {
        boolean isTime = Form.ofPort(field.field()).kind() == Kind.TIME;
        return Math.max(
                1,
                isTime ? Casts.lengthOf(file.dateFormat(field)) : field.field().count("PRECISION"));
    }

    private Value spelled(Port field, Value arriving) {
        Form form = Form.ofPort(field.field());
        Value value = context.casts().toPort(arriving, form);
        if (arriving.kind() == Kind.NULL || form.kind() == Kind.TEXT) {
            return value;
        } else if (form.kind() == Kind.TIME) {
            return value.in("TO_CHAR", Kind.TEXT, width(field), Value.literal(file.dateFormat(field)));
        }
        int scale = field.field().count("SCALE");
        Value number = scale == 0 && field.field().get("DATATYPE").matches("double|real|float")
                ? value.in("TO_FLOAT", Kind.DOUBLE, Value.UNBOUNDED)
                : value.in("ROUND", Kind.DECIMAL, scale, scale);
        if (!file.thousandsMark().isEmpty()) {
            context.note(target, "its numbers are written without a thousands separator.");
        }
        return file.hasDecimalComma()
                ? new Value("REPLACECHR(1, " + number + ", '.', ',')", Kind.TEXT, Value.UNBOUNDED)
                : number;
    }

    /** Numbers stand to the right, and one that is too long makes a bad row. */
    private Value padded(Port field, Value value, int width) {
        String nothing = file.isOn("REPEATABLE") ? "RPAD('', " + width + ", " + file.nullMark() + ")" : file.nullMark();
        String text = value.text();
        if (text.equals("NULL")) {
            return new Value(nothing, Kind.TEXT, width);
        } else if (Form.ofPort(field.field()).kind().isNumber()) {
            text = "IIF(LENGTH(" + text + ") > " + width + ", ERROR('too long for its field'), LPAD(" + text + ", "
                    + width + "))";
        } else if (makesLineBreaks && Form.ofPort(field.field()).kind() == Kind.TEXT) {
            context.note(
                    target,
                    "line breaks in its values are written as spaces, since each row of a fixed-width file is one line.");
            text = "REPLACECHR(1, " + text + ", CHR(10) || CHR(13), ' ')";
        }
        return new Value("COALESCE(" + text + ", " + nothing + ")", Kind.TEXT, width);
    }
}
