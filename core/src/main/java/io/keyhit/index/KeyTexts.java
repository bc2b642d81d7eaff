package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Keys as columns of text, whether they come from a batch or from an index. A part that is not text is a word in
 * lower case that spells its {@linkplain KeyEncoder encoding}, so that equal values give equal words.
 *
 * @param rows those that hold a key
 */
public record KeyTexts(TextVector[] parts, Selection rows) {
    private static final byte NULL = (byte) 0xFF;

    /** The selected keys of a batch. */
    public static KeyTexts of(Vector[] keys, Selection rows) {
        TextVector[] parts = new TextVector[keys.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = keys[i] instanceof TextVector text ? text : spelled(keys[i], rows);
        }
        return new KeyTexts(parts, rows);
    }

    private static TextVector spelled(Vector values, Selection rows) {
        Keys encoded = KeyEncoder.encode(new Vector[] {values}, rows);
        TextBuilder words = new TextBuilder(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            byte[] bytes = encoded.copy(i);
            spell(bytes, 0, bytes.length, words);
            words.end(rows.row(i));
        }
        return words.build();
    }

    private static void spell(byte[] bytes, int start, int end, TextBuilder out) {
        for (int at = start; at < end; at++) {
            out.appendAscii((char) ('f' + (bytes[at] >> 4 & 15)));
            out.appendAscii((char) ('f' + (bytes[at] & 15)));
        }
    }

    /** An index's keys, in no set order. Those with a NULL, or with a number or time that needs a tail, are left out. */
    public static KeyTexts of(Index index, List<Type> types) {
        Index.Root root = index.root();
        Pages pages = index.store().pages();
        int size = Math.toIntExact(root.keys());
        TextBuilder[] columns = new TextBuilder[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new TextBuilder(size);
        }
        int count = 0;
        for (int partition = 0; partition < root.tables().length; partition++) {
            for (int at = 0; at < root.capacities()[partition]; at++) {
                long address = pages.word(root.tables()[partition] + (long) at * Long.BYTES) & (Index.GROUP - 1);
                count += address != 0 && read(pages, address, types, columns, count) ? 1 : 0;
            }
        }
        TextVector[] parts = new TextVector[columns.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = columns[i].build();
        }
        return new KeyTexts(parts, Selection.all(size).slice(0, count));
    }

    private static boolean read(Pages pages, long address, List<Type> types, TextBuilder[] columns, int row) {
        byte[] page = pages.page(address);
        int at = pages.offset(address) + Lengths.size(StoredKeys.length(pages, address));
        for (int i = 0; i < columns.length; i++) {
            if (page[at] == NULL) {
                return false;
            } else if (types.get(i).isText()) {
                for (; page[at] != KeyEncoder.TERMINATOR; at++) {
                    columns[i].appendAscii((char) (page[at] - 2));
                }
                at++;
            } else {
                int length = types.get(i) == Type.BOOLEAN ? 1 : Long.BYTES;
                if (length > 1 && (page[at + length - 1] & 1) != 0) {
                    return false;
                }
                spell(page, at, at + length, columns[i]);
                at += length;
            }
            columns[i].end(row);
        }
        return true;
    }

    public List<String> key(int row) {
        String[] key = new String[parts.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = parts[i].string(row);
        }
        return Arrays.asList(key);
    }
}
