package io.keyhit.profile;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;

/** The shape of a text: A for a capital, a for another letter, 9 for a digit, and any other character as it is. */
final class Patterns {
    private static final int LONGEST = 32;

    private Patterns() {}

    static TextVector of(TextVector text, Selection rows) {
        TextBuilder patterns = new TextBuilder(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!appendAscii(text.bytes(), text.slice(row), patterns)) {
                String start = Hashes.label(text, row);
                start.codePoints().limit(LONGEST).forEach(point -> patterns.append(Character.toString(shape(point))));
                patterns.append(start.codePointCount(0, start.length()) > LONGEST ? "..." : "");
            }
            patterns.end(row);
        }
        return patterns.build();
    }

    private static boolean appendAscii(byte[] bytes, long slice, TextBuilder out) {
        int length = Math.min(LONGEST, Slice.length(slice));
        byte[] buffer = out.reserve(length);
        for (int i = 0; i < length; i++) {
            byte character = bytes[Slice.start(slice) + i];
            if (character < 0) {
                return false;
            }
            buffer[out.position() + i] = (byte) shape(character);
        }
        out.moveTo(out.position() + length);
        if (Slice.length(slice) > LONGEST) {
            out.append("...");
        }
        return true;
    }

    private static int shape(int character) {
        if (Character.isLetter(character)) {
            return Character.isUpperCase(character) ? 'A' : 'a';
        }
        return character >= '0' && character <= '9' ? '9' : character;
    }
}
