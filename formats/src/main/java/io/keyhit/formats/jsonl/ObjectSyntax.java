package io.keyhit.formats.jsonl;

import io.keyhit.data.Limits;
import io.keyhit.data.Names;
import io.keyhit.data.RowError;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.table.file.LineSyntax;
import io.keyhit.table.file.RejectsFile;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes each line for a JSON object, whose keys name its columns. A key that a line lacks is NULL. */
final class ObjectSyntax implements LineSyntax {
    private static final int FIRST_LOOK = 256 << 10;
    private static final int MOST_SURVEYED_BYTES = 16 << 20;

    private final @Nullable List<String> declared;
    private final List<String> names = new ArrayList<>();
    /** By each name's key, and by the spellings that have been met. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** The key of each column, exactly as {@code columns} or the first object with it has it. */
    private final List<String> keys = new ArrayList<>();

    private final List<TextVector> spelled = new ArrayList<>();

    /** @param declared the keys to read, or null for all that the first rows have */
    ObjectSyntax(@Nullable List<String> declared) {
        this.declared = declared;
    }

    @Override
    public List<String> columns(Top top) {
        if (declared == null) {
            survey(top);
        } else {
            declared.forEach(this::add);
        }
        return names;
    }

    private int add(String key) {
        Integer position = positions.putIfAbsent(Names.key(key), names.size());
        if (position == null) {
            position = names.size();
            names.add(key.strip());
            keys.add(key);
            spelled.add(TextVector.of(ObjectLines.quoted(key)));
        }
        positions.put(key, position);
        return position;
    }

    private void survey(Top top) {
        TextBuilder buffer = new TextBuilder(0);
        KeyhitException firstFault = null;
        int rows = 0;
        int line = 0;
        int start = 0;
        boolean more = true;
        for (int size = FIRST_LOOK;
                more && rows < Sample.ROWS && (rows == 0 || start < MOST_SURVEYED_BYTES);
                size *= 2) {
            byte[] peeked = top.peek(size);
            more = peeked.length == size;
            byte[] text = Arrays.copyOf(peeked, peeked.length + 1 + Words.SLACK);
            text[peeked.length] = '\n';
            for (int end = lineEnd(text, start);
                    rows < Sample.ROWS && (!more || end + 1 < size);
                    end = lineEnd(text, start)) {
                if (!Slice.isNull(Slice.trim(text, Slice.of(start, end - start)))) {
                    rows++;
                    try {
                        addKeys(new Members(text, start, end), buffer, top, line);
                    } catch (Members.Malformed e) {
                        firstFault = firstFault != null
                                ? firstFault
                                : KeyhitException.data(top.place(line).description() + ": " + e.getMessage());
                    }
                }
                line++;
                start = text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
                if (start > peeked.length) {
                    break;
                }
            }
            more &= size <= Limits.ROW_BYTES;
        }
        if (names.isEmpty()) {
            throw firstFault != null
                    ? firstFault
                    : KeyhitException.data(top.place(0).description()
                            + ": no object has a key, so the table has no columns. Name them in columns.");
        }
    }

    private static int lineEnd(byte[] text, int start) {
        int end = start;
        while (text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        return end;
    }

    /** A line that turns out to be malformed adds none, since its keys may be damaged too. */
    private void addKeys(Members members, TextBuilder buffer, Top top, int line) throws Members.Malformed {
        List<String> found = new ArrayList<>();
        for (int column = 0; members.next(); column++) {
            if (column >= names.size() || !members.acceptKey(spelled.get(column))) {
                found.add(members.key(buffer));
            }
            buffer.discard();
            members.value(buffer);
            buffer.discard();
        }
        found.forEach(this::add);
        if (RejectsFile.ownColumns(names) > Limits.COLUMNS) {
            throw KeyhitException.data(
                    top.place(line).description() + ": the table is past the limit of 20,000 columns.");
        }
    }

    @Override
    public @Nullable RowError split(byte[] text, int start, int end, TextBuilder values, int first) {
        String problem;
        try {
            problem = read(text, start, end, values, first);
        } catch (Members.Malformed e) {
            problem = e.getMessage();
        }
        if (problem == null) {
            return null;
        }
        // The whole line goes in the last column, so that the rejects file loses nothing.
        values.discard();
        values.append(text, start, end - start);
        values.end(first + names.size() - 1);
        String message = problem;
        return RejectsFile.wrongFieldCount(() -> message);
    }

    /** Returns what is wrong with the keys, or null. */
    private @Nullable String read(byte[] text, int start, int end, TextBuilder values, int first)
            throws Members.Malformed {
        Members members = new Members(text, start, end);
        BitSet seen = new BitSet(names.size());
        BitSet exact = null;
        int expected = 0;
        while (members.next()) {
            int column = expected;
            if (expected == names.size() || !members.acceptKey(spelled.get(expected))) {
                String key = members.key(values);
                column = columnOf(key);
                if (column < 0 && declared == null) {
                    return "the key " + Wording.quote(key)
                            + " is in none of the first rows, which give the table its columns. List the keys to read in columns.";
                }
                // Without columns, no key is ignored, since its value would be lost without a word.
                if (column >= 0 && declared != null && !key.equals(keys.get(column))) {
                    exact = exact != null ? exact : exactlySpelled(new Members(text, start, end), values);
                    column = exact.get(column) ? -1 : column;
                }
            }
            boolean hasValue = members.value(values);
            if (column < 0) {
                values.discard();
                continue;
            }
            if (seen.get(column)) {
                return repeated(column, new Members(text, start, end), values);
            }
            seen.set(column);
            if (hasValue) {
                values.end(first + column);
            }
            expected = column + 1;
        }
        return null;
    }

    /** -1 for a key that names no column in any letter case. */
    private int columnOf(String key) {
        Integer known = positions.get(key);
        return known != null ? known : positions.getOrDefault(Names.key(key), -1);
    }

    /** The columns whose keys an object spells exactly. */
    private BitSet exactlySpelled(Members members, TextBuilder buffer) throws Members.Malformed {
        BitSet columns = new BitSet(names.size());
        for (String key : keysOf(members, buffer)) {
            int column = columnOf(key);
            if (column >= 0 && key.equals(keys.get(column))) {
                columns.set(column);
            }
        }
        return columns;
    }

    private static List<String> keysOf(Members members, TextBuilder buffer) throws Members.Malformed {
        List<String> found = new ArrayList<>();
        while (members.next()) {
            buffer.discard();
            found.add(members.key(buffer));
            members.value(buffer);
        }
        buffer.discard();
        return found;
    }

    /** The message for an object that has several keys for one column. */
    private String repeated(int column, Members members, TextBuilder buffer) throws Members.Malformed {
        List<String> own = keysOf(members, buffer).stream()
                .filter(key -> columnOf(key) == column)
                .toList();
        if (Set.copyOf(own).size() < own.size()) {
            return "the object has the key " + names.get(column) + " twice. Remove or rename one.";
        }
        return "the object has the keys " + Wording.quote(own.get(0)) + " and " + Wording.quote(own.get(1))
                + ", but the names of columns ignore letter case. List the keys to read in columns, with the exact spelling of the one that is meant.";
    }
}
