package io.keyhit.migrate.draft;

import io.keyhit.data.Names;
import io.keyhit.profile.Quoting;
import java.util.HashSet;
import java.util.Set;

/** Hands out names that differ from each other and need no quotes. */
public final class Namespace {
    private static final int LONGEST = 100;

    private final Set<String> taken = new HashSet<>();

    /** Takes a name that is given, such as that of a table's column, and returns it as expressions write it. */
    public String reserve(String name) {
        String written = Quoting.name(name);
        taken.add(Names.key(written));
        return written;
    }

    public boolean has(String written) {
        return taken.contains(Names.key(written));
    }

    /** The first of the names that is free, or else the last with a number. */
    public String fresh(String... wanted) {
        String name = "";
        for (String choice : wanted) {
            name = plain(choice);
            if (taken.add(Names.key(name))) {
                return name;
            }
        }
        int number = 2;
        while (!taken.add(Names.key(name + "_" + number))) {
            number++;
        }
        return name + "_" + number;
    }

    /** The name in letters, digits and underscores. */
    public static String plain(String name) {
        String word = name.replaceAll("^\\W+", "").replaceAll("\\W+", "_");
        word = word.substring(0, Math.min(word.length(), LONGEST));
        return Quoting.name(word).equals(word) && !word.matches("(?i)SYSDATE|SESSSTARTTIME|otherwise")
                ? word
                : "_" + word;
    }
}
