package io.keyhit.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Type;
import io.keyhit.table.OrderItem;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link Manifest} as bytes. Numbers are big-endian. A text is its length (4 bytes) and its UTF-8, a type is the text of
 * its name, and a list is its length (4) and its items.
 *
 * <pre>
 * built, in milliseconds since 1970 (8); files; version; reference rows (8); the highest number, as text
 * a list of aspects: words, digest
 * a list of ways: terms, order, a list of tie-breakers
 * a list of stored columns: name, type
 * the table's name
 * a list of its columns: name, type, whether it is a database's text (1), decimal mark (1), a list of sampled values
 * whether its rows are ordered by value (1); a list of items: column (4), descending (1), NULLs (1: 0 unsaid, 1 first, 2 last)
 * </pre>
 */
final class ManifestFormat {
    private interface ItemWriter<T> {
        void write(T item) throws IOException;
    }

    private interface ItemReader<T> {
        T read() throws IOException;
    }

    private ManifestFormat() {}

    static void write(Manifest manifest, DataOutput out) throws IOException {
        out.writeLong(manifest.built().toEpochMilli());
        writeTexts(out, manifest.files(), manifest.version());
        out.writeLong(manifest.referenceRows());
        writeTexts(out, manifest.highestNumber().toString());
        Recipe recipe = manifest.recipe();
        writeList(out, recipe.aspects().entrySet(), aspect -> writeTexts(out, aspect.getKey(), aspect.getValue()));
        writeList(out, recipe.ways(), way -> {
            writeTexts(out, way.terms(), way.order());
            writeList(out, way.tieBreakers(), column -> writeTexts(out, column));
        });
        writeList(
                out,
                recipe.columns(),
                column -> writeTexts(out, column.name(), column.type().name()));
        write(manifest.table(), out);
    }

    private static void write(RememberedTable table, DataOutput out) throws IOException {
        writeTexts(out, table.name());
        writeList(out, table.columns(), column -> {
            writeTexts(out, column.name(), column.type().name());
            out.writeBoolean(column.databaseText());
            out.writeByte(column.decimalMark());
            writeList(out, column.sample(), value -> writeTexts(out, value));
        });
        List<OrderItem> order = table.valueOrder();
        out.writeBoolean(order != null);
        writeList(out, order == null ? List.<OrderItem>of() : order, item -> {
            out.writeInt(item.column());
            out.writeBoolean(item.descending());
            out.writeByte(item.nullsFirst() == null ? 0 : item.nullsFirst() ? 1 : 2);
        });
    }

    static Manifest read(DataInputStream in) throws IOException {
        Instant built = Instant.ofEpochMilli(in.readLong());
        String files = readText(in);
        String version = readText(in);
        long referenceRows = in.readLong();
        BigInteger highestNumber = new BigInteger(readText(in));
        Map<String, String> aspects = new LinkedHashMap<>();
        readList(in, () -> Map.entry(readText(in), readText(in)))
                .forEach(aspect -> aspects.put(aspect.getKey(), aspect.getValue()));
        List<Recipe.Way> ways =
                readList(in, () -> new Recipe.Way(readText(in), readText(in), readList(in, () -> readText(in))));
        List<Recipe.Stored> stored = readList(in, () -> new Recipe.Stored(readText(in), Type.valueOf(readText(in))));
        return new Manifest(
                built, files, version, referenceRows, highestNumber, new Recipe(aspects, ways, stored), readTable(in));
    }

    private static RememberedTable readTable(DataInputStream in) throws IOException {
        String name = readText(in);
        List<RememberedTable.Remembered> columns = readList(
                in,
                () -> new RememberedTable.Remembered(
                        readText(in),
                        Type.valueOf(readText(in)),
                        in.readBoolean(),
                        (char) in.readByte(),
                        readList(in, () -> readText(in))));
        boolean byValue = in.readBoolean();
        List<OrderItem> order = readList(in, () -> {
            int column = in.readInt();
            boolean descending = in.readBoolean();
            int nulls = in.readByte();
            return new OrderItem(column, descending, nulls == 0 ? null : nulls == 1);
        });
        return new RememberedTable(name, columns, byValue ? order : null);
    }

    private static void writeTexts(DataOutput out, String... texts) throws IOException {
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    private static String readText(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return new String(bytes, UTF_8);
    }

    private static <T> void writeList(DataOutput out, Collection<T> items, ItemWriter<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item);
        }
    }

    private static <T> List<T> readList(DataInputStream in, ItemReader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.read());
        }
        return items;
    }
}
