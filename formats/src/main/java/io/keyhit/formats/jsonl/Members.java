package io.keyhit.formats.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Words;
import io.keyhit.error.Wording;
import java.io.EOFException;
import java.util.Arrays;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Walks the members of the object that is one line, and gives each value as text. A line break follows the line. */
final class Members {
    /** The line is not a JSON object. The message is what was expected. */
    static final class Malformed extends Exception {
        Malformed(String message) {
            super(message, null, false, false);
        }
    }

    /** Loaded only for a file that has nested values. */
    private static final class Nested {
        static final JsonFactory PARSERS = JsonFactory.builder()
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(1000).build())
                .build();
    }

    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final long NULL = word("null");
    private static final long TRUE = word("true");
    private static final long FALSE = word("false");

    private final byte[] text;
    private final int start;
    private final int end;
    private int at;
    private boolean begun;

    Members(byte[] text, int start, int end) {
        this.text = text;
        this.start = start;
        this.end = end;
        this.at = start;
    }

    private static long word(String literal) {
        return Words.get(Arrays.copyOf(literal.getBytes(UTF_8), Long.BYTES), 0);
    }

    /** Moves to the next member's key, and says whether there is one. */
    boolean next() throws Malformed {
        boolean first = !begun;
        begun = true;
        if (first && !accept('{')) {
            throw expected("{");
        }
        if (accept('}')) {
            skipBlanks();
            if (at < end) {
                throw expected("the end of the line");
            }
            return false;
        }
        if (!first && !accept(',')) {
            throw expected("a comma or }");
        }
        skipBlanks();
        return true;
    }

    /** Takes the key if it is spelled just so, quotes included. */
    boolean acceptKey(TextVector spelled) {
        int length = Slice.length(spelled.slice(0));
        boolean same = length <= end - at && Words.same(text, at, spelled.bytes(), 0, length);
        at += same ? length : 0;
        return same;
    }

    /** Takes the key. It is put together after the values in {@code buffer}, which stay as they were. */
    String key(TextBuilder buffer) throws Malformed {
        if (!accept('"')) {
            throw expected("a key in double quotes");
        }
        string(buffer);
        String key = new String(buffer.reserve(0), buffer.position() - buffer.length(), buffer.length(), UTF_8);
        buffer.discard();
        return key;
    }

    /** Appends the value after the key, and says whether it is other than null. An array or object stays JSON. */
    boolean value(TextBuilder out) throws Malformed {
        if (!accept(':')) {
            throw expected("a colon");
        }
        if (accept('"')) {
            string(out);
            return true;
        }
        int from = at;
        long word = Words.get(text, at);
        if ((word & Words.firstBytes(4)) == NULL) {
            at += 4;
            return false;
        }
        if (text[at] == '{' || text[at] == '[') {
            at = nestedEnd();
        } else if ((word & Words.firstBytes(4)) == TRUE) {
            at += 4;
        } else {
            at = (word & Words.firstBytes(5)) == FALSE ? at + 5 : numberEnd(text, at, end);
        }
        if (at == from) {
            throw expected("a value");
        }
        out.append(text, from, at - from);
        return true;
    }

    /** The position after the longest JSON number that starts at {@code from}; that itself if there is none. */
    static int numberEnd(byte[] bytes, int from, int limit) {
        int first = bytes[from] == '-' ? from + 1 : from;
        int end = Math.min(digitsEnd(bytes, first, limit), bytes[first] == '0' ? first + 1 : limit);
        if (end <= first) {
            return from;
        }
        if (bytes[end] == '.') {
            end = digitsEnd(bytes, end + 1, limit) > end + 1 ? digitsEnd(bytes, end + 1, limit) : end;
        }
        if ((bytes[end] | 0x20) == 'e') {
            int digits = bytes[end + 1] == '-' || bytes[end + 1] == '+' ? end + 2 : end + 1;
            end = digitsEnd(bytes, digits, limit) > digits ? digitsEnd(bytes, digits, limit) : end;
        }
        return end;
    }

    private static int digitsEnd(byte[] bytes, int from, int limit) {
        int end = from;
        while (end < limit && bytes[end] >= '0' && bytes[end] <= '9') {
            end++;
        }
        return end;
    }

    private int nestedEnd() throws Malformed {
        try (JsonParser parser = Nested.PARSERS.createParser(ObjectReadContext.empty(), text, at, end - at)) {
            parser.nextToken();
            long length = parser.skipChildren().currentLocation().getByteOffset();
            if (length < 2) {
                throw new EOFException();
            }
            return at + (int) length;
        } catch (JacksonException | EOFException e) {
            throw expected("a whole array or object, at most 1,000 deep,");
        }
    }

    /** Appends a string from after its opening quote. */
    private void string(TextBuilder out) throws Malformed {
        while (true) {
            int from = at;
            at = nextSpecial(text, at, end);
            out.append(text, from, at - from);
            if (at == end) {
                throw expected("a closing quote");
            }
            byte special = text[at++];
            if (special == '"') {
                return;
            }
            if (special == '\\') {
                escape(out);
            } else {
                out.appendAscii((char) special);
            }
        }
    }

    /** The position of the first quote, backslash or control character, or else {@code limit}. */
    static int nextSpecial(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = Words.get(bytes, at);
            long special = Words.equalBytes(word, '"' * Words.ONES)
                    | Words.equalBytes(word, '\\' * Words.ONES)
                    | Words.equalBytes(word & (0xE0 * Words.ONES), 0);
            if (special != 0) {
                return Math.min(limit, at + (Long.numberOfTrailingZeros(special) >> 3));
            }
        }
        return limit;
    }

    private void escape(TextBuilder out) throws Malformed {
        int known = ESCAPES.indexOf(text[at]);
        if (known >= 0) {
            out.appendAscii(ESCAPED.charAt(known));
            at++;
            return;
        }
        char unit = unit();
        if (!Character.isSurrogate(unit)) {
            out.append(String.valueOf(unit));
            return;
        }
        char low = accept('\\') ? unit() : unit;
        if (!Character.isSurrogatePair(unit, low)) {
            throw expected("the other half of a character");
        }
        out.append(Character.toString(Character.toCodePoint(unit, low)));
    }

    private char unit() throws Malformed {
        int unit = text[at] == 'u' ? 0 : -1;
        for (int i = 1; i <= 4; i++) {
            unit = unit << 4 | Character.digit(text[at + i], 16);
        }
        if (unit < 0) {
            throw expected("an escape such as \\\\ or \\u00e9");
        }
        at += 5;
        return (char) unit;
    }

    private boolean accept(char character) {
        skipBlanks();
        boolean there = text[at] == character;
        at += there ? 1 : 0;
        return there;
    }

    private void skipBlanks() {
        while (Slice.isBlank(text[at])) {
            at++;
        }
    }

    private Malformed expected(String what) {
        int character = new String(text, start, at - start, UTF_8).length() + 1;
        return new Malformed("the line is not a JSON object: " + what + " should stand at character "
                + Wording.number(character) + ". Each line holds one whole object, with no array around them.");
    }
}
