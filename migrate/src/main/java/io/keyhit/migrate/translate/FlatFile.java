package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the flat file of a source, a lookup or a target is laid out. */
record FlatFile(Instance instance) {
    private static final Pattern DATE_FORMAT = Pattern.compile("[AF]\\s+\\d+\\s+(\\S.*)");
    private static final Map<String, String> CHARSETS =
            Map.of("ms1252", "windows-1252", "latin1", "ISO-8859-1", "", "UTF-8");

    String get(String attribute) {
        return instance.flatFile().get(attribute);
    }

    boolean isOn(String attribute) {
        return instance.flatFile().is(attribute, "YES");
    }

    boolean isFixed() {
        return instance.flatFile().is("DELIMITED", "NO");
    }

    String delimiter() {
        String written = unescaped(get("DELIMITERS").isEmpty() ? "," : get("DELIMITERS"));
        if (written.length() > 1 || written.charAt(0) > 127) {
            throw new Refusal("its delimiter is " + written + ", and a job takes one ASCII character.");
        }
        return written.equals("\t") ? "tab" : written;
    }

    /** Exports spell some characters in octal. */
    private static String unescaped(String written) {
        return written.matches("\\\\[0-3][0-7]{2}")
                ? Character.toString(Integer.parseInt(written.substring(1), 8))
                : written.replace("\\t", "\t").replace("\\\\", "\\");
    }

    /** What marks NULL in a fixed-width field, as an expression. */
    String nullMark() {
        String written = get("NULL_CHARACTER").isEmpty() ? "*" : unescaped(get("NULL_CHARACTER"));
        return instance.flatFile().is("NULLCHARTYPE", "BINARY") && written.matches("[0-9]{1,3}")
                ? "CHR(" + written + ")"
                : Value.literal(written).text();
    }

    /** Adds the key {@code encoding}, unless the default will do. */
    Block encoded(Block file) {
        String page = get("CODEPAGE");
        if (instance.properties().has("Codepage Parameter")) {
            throw new Refusal("its code page is a parameter.");
        }
        try {
            String name = Charset.forName(
                            CHARSETS.getOrDefault(Names.key(page), page.replaceFirst("^MS(125\\d)$", "windows-$1")))
                    .name();
            return name.matches("UTF-8|US-ASCII") ? file : file.put(Key.ENCODING, name);
        } catch (IllegalArgumentException e) {
            throw new Refusal("its code page is " + page + ", which Keyhit does not know.");
        }
    }

    String dateFormat(Port field) {
        return Stream.of(field.field().get("PICTURETEXT"), instance.properties().get("Datetime Format"))
                .map(written -> DATE_FORMAT.matcher(written.strip()))
                .filter(Matcher::matches)
                .map(format -> format.group(1))
                .findFirst()
                .orElse(instance.properties().get("Datetime Format", "MM/DD/YYYY HH24:MI:SS"))
                .toUpperCase(Locale.ROOT);
    }

    boolean hasDecimalComma() {
        return instance.properties().is("Decimal Separator", ",");
    }

    /** Empty for none. */
    String thousandsMark() {
        String mark = instance.properties().get("Thousand Separator");
        return mark.equalsIgnoreCase("None") ? "" : mark;
    }
}
