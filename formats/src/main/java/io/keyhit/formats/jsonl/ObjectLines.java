package io.keyhit.formats.jsonl;

import io.keyhit.data.Batch;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.formats.FieldNames;
import io.keyhit.table.file.TextTarget;
import io.keyhit.value.Schema;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Writes each row as a JSON object. A number or a boolean is bare if JSON can spell it as it was written. */
final class ObjectLines implements TextTarget.Lines {
    private final List<Type> types;
    private final TextVector[] keys;
    private final TextVector nothing = TextVector.of("null");

    ObjectLines(Schema columns) {
        List<String> names = FieldNames.of(columns);
        this.types = columns.types();
        this.keys = new TextVector[names.size()];
        Arrays.setAll(keys, i -> TextVector.of((i == 0 ? "{" : ",") + quoted(names.get(i)) + ":"));
    }

    static String quoted(String text) {
        TextBuilder out = new TextBuilder(1);
        appendString(TextVector.of(text), 0, out);
        out.end(0);
        return out.build().string(0);
    }

    @Override
    public void append(Batch batch, TextVector[] texts, int row, TextBuilder out) {
        for (int i = 0; i < keys.length; i++) {
            out.append(keys[i], 0);
            if (texts[i].isNull(row)) {
                out.append(nothing, 0);
            } else if (isBare(types.get(i), texts[i], row)) {
                out.append(texts[i], row);
            } else {
                appendString(texts[i], row, out);
            }
        }
        out.appendAscii('}');
    }

    private static boolean isBare(Type type, TextVector text, int row) {
        if (type == Type.BOOLEAN) {
            return text.string(row).equals("true") || text.string(row).equals("false");
        }
        long slice = text.slice(row);
        return type.isNumber()
                && Slice.length(slice) > 0
                && Members.numberEnd(text.bytes(), Slice.start(slice), Slice.end(slice)) == Slice.end(slice);
    }

    private static void appendString(TextVector text, int row, TextBuilder out) {
        byte[] bytes = text.bytes();
        int end = Slice.end(text.slice(row));
        out.appendAscii('"');
        for (int at = Slice.start(text.slice(row)); at < end; ) {
            int special = Members.nextSpecial(bytes, at, end);
            out.append(bytes, at, special - at);
            if (special < end) {
                out.append(escaped(bytes[special]));
            }
            at = special + 1;
        }
        out.appendAscii('"');
    }

    private static String escaped(byte character) {
        return switch (character) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u00" + HexFormat.of().toHexDigits(character);
        };
    }
}
