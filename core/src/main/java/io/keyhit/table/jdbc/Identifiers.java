package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * How a database spells names.
 *
 * @param mark what a name is quoted with; empty if it cannot be
 */
public record Identifiers(String mark, boolean foldsUp, boolean foldsDown) {
    private static final String PART = "\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[[^]]++]|[^.\"`\\[]++";
    private static final Pattern NEXT_PART = Pattern.compile(PART);
    private static final Pattern QUALIFIED = Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + ")){0,3}");

    static Identifiers of(DatabaseMetaData database) throws SQLException {
        String mark = database.getIdentifierQuoteString();
        return new Identifiers(
                mark == null ? "" : mark.strip(),
                database.storesUpperCaseIdentifiers(),
                database.storesLowerCaseIdentifiers());
    }

    /** A name exactly as it is stored. */
    public String quote(String name) {
        if (mark.isEmpty() && !isPlain(name)) {
            throw KeyhitException.job(
                    "the database cannot quote names, so it has none like " + Wording.quote(name) + ".");
        }
        return mark.isEmpty() ? name : mark + name.replace(mark, mark + mark) + mark;
    }

    /** How a name is stored that is written without quotes, if it can be written so. */
    public String fold(String name) {
        return !isPlain(name)
                ? name
                : foldsUp ? name.toUpperCase(Locale.ROOT) : foldsDown ? name.toLowerCase(Locale.ROOT) : name;
    }

    private static boolean isPlain(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\p{N}_$#]*+");
    }

    /** The parts of a table's name as they are stored, such as its schema and its own. Each may be in quotes. */
    public List<String> parts(String written) {
        if (!QUALIFIED.matcher(written).matches()) {
            return List.of(written);
        }
        return NEXT_PART
                .matcher(written)
                .results()
                .map(part -> {
                    String unquoted = unquote(part.group());
                    return unquoted.equals(part.group()) ? fold(unquoted.strip()) : unquoted;
                })
                .toList();
    }

    static String unquote(String name) {
        if (name.length() < 2 || "\"`[".indexOf(name.charAt(0)) < 0) {
            return name;
        }
        String closing = name.substring(name.length() - 1);
        return name.substring(1, name.length() - 1).replace(closing + closing, closing);
    }
}
