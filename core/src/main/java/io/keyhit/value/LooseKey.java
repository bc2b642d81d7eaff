package io.keyhit.value;

import com.ibm.icu.text.Normalizer2;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The loose form of a text key: what is left of it without any {@link KeyDifference}. Near misses share theirs. */
public final class LooseKey {
    /** Longer text is its own loose form, since putting a run of accents in order takes quadratic time. */
    private static final int LONGEST = 1_000;

    private static final Set<KeyDifference> ALL = EnumSet.allOf(KeyDifference.class);
    private static final Collation TRIMMED = new Collation(false, true, false);
    private static final Collation CASELESS = new Collation(true, false, false);

    /** Each covers some of those after it, so it is named only where they are not enough. */
    private static final List<KeyDifference> BROADEST_FIRST = List.of(
            KeyDifference.NUMBER_SPELLING,
            KeyDifference.COMPATIBILITY_FORM,
            KeyDifference.OTHER_BLANKS,
            KeyDifference.LETTER_CASE,
            KeyDifference.UNICODE_FORM,
            KeyDifference.LEADING_ZEROS,
            KeyDifference.OUTER_BLANKS);

    private LooseKey() {}

    public static String of(String key) {
        return without(ALL, key);
    }

    /** The loose forms of the selected rows; NULL stays NULL. Most keys take no object. */
    public static TextVector of(TextVector keys, Selection rows) {
        TextBuilder loose = new TextBuilder(rows.batchSize(), keys.length(rows));
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!keys.isNull(row)) {
                if (!appendPlain(keys.bytes(), keys.slice(row), loose)) {
                    loose.append(of(keys.string(row)));
                }
                loose.end(row);
            }
        }
        return loose.build();
    }

    /** The fewest differences that tell apart two keys with the same loose form. Empty if they are equal. */
    public static Set<KeyDifference> differences(String one, String other) {
        if (one.equals(other)) {
            return EnumSet.noneOf(KeyDifference.class);
        }
        Set<KeyDifference> needed = EnumSet.copyOf(ALL);
        for (KeyDifference difference : BROADEST_FIRST) {
            needed.remove(difference);
            if (!without(needed, one).equals(without(needed, other))) {
                needed.add(difference);
            }
        }
        return needed;
    }

    /** Those of each part of two keys of several parts. */
    public static Set<KeyDifference> differences(List<String> one, List<String> other) {
        Set<KeyDifference> all = EnumSet.noneOf(KeyDifference.class);
        for (int i = 0; i < one.size(); i++) {
            all.addAll(differences(one.get(i), other.get(i)));
        }
        return all;
    }

    /** Appends the loose form of ASCII that is all digits or cannot be a number, and says whether it was such. */
    private static boolean appendPlain(byte[] bytes, long slice, TextBuilder out) {
        byte[] buffer = out.reserve(Slice.length(slice));
        int start = out.position();
        int end = start;
        boolean digits = true;
        boolean word = false;
        for (int at = Slice.start(slice); at < Slice.end(slice); at++) {
            int character = bytes[at];
            if (character < ' ') {
                return false;
            } else if (character != ' ') {
                character |= character >= 'A' && character <= 'Z' ? 0x20 : 0;
                digits &= character >= '0' && character <= '9';
                word |= character > '9' && character != 'e';
                end = end == start + 1 && buffer[start] == '0' ? start : end;
                buffer[end++] = (byte) character;
            }
        }
        boolean plain = (digits || word) && Slice.length(slice) <= LONGEST;
        out.moveTo(plain ? end : start);
        return plain;
    }

    static String without(Set<KeyDifference> differences, String key) {
        if (key.length() > LONGEST) {
            return key;
        }
        String text = key;
        for (KeyDifference difference : differences) {
            text = switch (difference) {
                case OUTER_BLANKS -> normalized(TRIMMED, text);
                case UNICODE_FORM -> isAscii(text) ? text : Forms.CANONICAL.normalize(text);
                case COMPATIBILITY_FORM -> isAscii(text) ? text : Forms.COMPATIBLE.normalize(text);
                case OTHER_BLANKS -> withoutBlanks(text);
                case LETTER_CASE -> normalized(CASELESS, text);
                case NUMBER_SPELLING -> asNumber(text);
                case LEADING_ZEROS -> withoutZeros(text);
            };
        }
        return text;
    }

    /** With each accent as a character of its own. */
    static String decomposed(String key) {
        return isAscii(key) ? key : Forms.DECOMPOSED.normalize(key);
    }

    private static String normalized(Collation collation, String text) {
        return collation.normalize(TextVector.of(text), Selection.all(1)).string(0);
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    /** Whether a character shows as a blank or not at all. */
    public static boolean isBlank(int character) {
        return Character.isSpaceChar(character)
                || "\t\n\f\r".indexOf(character) >= 0
                || Character.getType(character) == Character.FORMAT;
    }

    private static String withoutBlanks(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            if (!isBlank(text.codePointAt(at))) {
                kept.appendCodePoint(text.codePointAt(at));
            }
        }
        return kept.toString();
    }

    private static String asNumber(String text) {
        TextVector value = TextVector.of(text);
        long slice = Slice.trim(value.bytes(), value.slice(0));
        NumberVector number = new NumberVector(1);
        return !Slice.isNull(slice) && NumberParser.parse(value.bytes(), slice, (byte) '.', number, 0)
                ? number.decimal(0).stripTrailingZeros().toPlainString()
                : text;
    }

    private static String withoutZeros(String text) {
        int start = 0;
        while (start < text.length() - 1 && text.charAt(start) == '0') {
            start++;
        }
        return text.substring(start);
    }

    /** Loaded only once some key is not ASCII. */
    private static final class Forms {
        static final Normalizer2 CANONICAL = Normalizer2.getNFCInstance();
        static final Normalizer2 DECOMPOSED = Normalizer2.getNFDInstance();
        static final Normalizer2 COMPATIBLE = Normalizer2.getNFKCInstance();
    }
}
