package io.keyhit.plan.bind;

import io.keyhit.error.Place;
import io.keyhit.job.Text;
import io.keyhit.value.Schema;

/**
 * Reads the items of a list of columns. An item that is wholly a column's name is that column, whatever words it holds.
 */
public final class ColumnLists {
    /** A column, and the name that it is to have. */
    public record Named(int position, String name) {}

    public record Ordered(int position, boolean descending) {}

    private ColumnLists() {}

    /** {@code column} or {@code column AS name}. */
    public static Named named(Text item, Schema schema, String owner) {
        String text = item.value();
        int as = schema.has(text) ? -1 : lastAs(text);
        int position = position(as < 0 ? text : text.substring(0, as), item.place(), schema, owner);
        return new Named(position, as < 0 ? schema.column(position).name() : unquote(text.substring(as + 4)));
    }

    /** {@code column}, with optional {@code ASC} or {@code DESC}. */
    public static Ordered ordered(Text item, Schema schema, String owner) {
        String text = item.value();
        String last = schema.has(text) ? "" : text.substring(text.lastIndexOf(' ') + 1);
        boolean descending = last.equalsIgnoreCase("DESC");
        boolean directed = (descending || last.equalsIgnoreCase("ASC")) && last.length() < text.length();
        return new Ordered(
                position(
                        directed ? text.substring(0, text.length() - last.length()) : text,
                        item.place(),
                        schema,
                        owner),
                directed && descending);
    }

    public static int position(String written, Place place, Schema schema, String owner) {
        String name = written.strip();
        if (!schema.has(name)) {
            name = unquote(name.regionMatches(true, 0, "ref.", 0, 4) ? name.substring(4) : name);
        }
        return schema.require(name, owner, place);
    }

    private static int lastAs(String text) {
        boolean quoted = false;
        for (int at = text.length() - 1; at > 0; at--) {
            quoted ^= text.charAt(at) == '"';
            if (!quoted && text.regionMatches(true, at, " AS ", 0, 4)) {
                return at;
            }
        }
        return -1;
    }

    public static String unquote(String written) {
        String name = written.strip();
        boolean quoted = name.length() > 2 && name.startsWith("\"") && name.endsWith("\"");
        return quoted ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
    }
}
