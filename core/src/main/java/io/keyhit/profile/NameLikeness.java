package io.keyhit.profile;

import io.keyhit.data.Names;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the names of columns say about whether they belong together. */
final class NameLikeness {
    static final double SAME = 1;
    static final double SAME_SUBJECT = 0.9;
    static final double RELATED = 0.7;

    /** Both are just {@code id} or the like, which each table may have for itself. */
    static final double GENERIC = 0.5;

    private static final double FAINT = 0.3;

    private static final Pattern BREAKS =
            Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L}{4})(?=(?i:id|key|code)$)");
    private static final Set<String> OF_KEYS =
            Set.of("id", "key", "code", "cd", "no", "nr", "num", "number", "ref", "pk", "fk", "sk");
    private static final Set<String> OF_TABLES =
            Set.of("dim", "d", "tbl", "t", "lookup", "lkp", "master", "list", "table", "reference");
    private static final Set<String> LOWER = Set.of(
            "from",
            "start",
            "begin",
            "min",
            "minimum",
            "low",
            "lo",
            "lower",
            "first",
            "since",
            "effective",
            "eff",
            "floor");
    private static final Set<String> UPPER = Set.of(
            "to", "end", "until", "till", "thru", "through", "max", "maximum", "high", "hi", "upper", "last", "expiry",
            "expire", "exp", "ceiling");

    private NameLikeness() {}

    /** From 0 to {@link #SAME}. A reference's {@code id} is taken to be named after its table. */
    static double of(String incoming, String referenced, String table) {
        List<String> ours = without(OF_KEYS, words(incoming));
        List<String> theirs = without(OF_KEYS, words(referenced));
        if (Names.same(incoming, referenced)
                || (!words(incoming).isEmpty()
                        && String.join("", words(incoming)).equals(String.join("", words(referenced))))) {
            return ours.isEmpty() && isOfKey(incoming) ? GENERIC : SAME;
        }
        List<String> subject = theirs.isEmpty() ? without(OF_TABLES, words(table)) : theirs;
        long shared = ours.stream().filter(word -> isAmong(word, subject)).count();
        if (shared == 0) {
            return 0;
        }
        if (shared == ours.size() && shared >= subject.size()) {
            return SAME_SUBJECT;
        }
        boolean endAlike = isAmong(ours.get(ours.size() - 1), subject.subList(subject.size() - 1, subject.size()));
        return endAlike && (shared == ours.size() || shared >= subject.size()) ? RELATED : FAINT;
    }

    static boolean isOfKey(String name) {
        return words(name).stream().anyMatch(OF_KEYS::contains);
    }

    static boolean isBound(String name) {
        return isLowerBound(name) || isUpperBound(name);
    }

    static boolean isLowerBound(String name) {
        return words(name).stream().anyMatch(LOWER::contains);
    }

    static boolean isUpperBound(String name) {
        return words(name).stream().anyMatch(UPPER::contains);
    }

    static boolean shareAWord(String one, String other) {
        List<String> others = without(OF_KEYS, words(other));
        return without(OF_KEYS, words(one)).stream().anyMatch(word -> isAmong(word, others));
    }

    /** One word may be the start of another, as cust is of customer. */
    private static boolean isAmong(String word, List<String> others) {
        return others.stream()
                .anyMatch(other -> other.equals(word)
                        || (Math.min(word.length(), other.length()) >= 3
                                && (other.startsWith(word) || word.startsWith(other))));
    }

    private static List<String> words(String name) {
        return BREAKS.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(Names::key)
                .map(NameLikeness::singular)
                .toList();
    }

    private static String singular(String word) {
        if (word.length() < 4 || !word.endsWith("s")) {
            return word;
        }
        return word.endsWith("ies") ? word.substring(0, word.length() - 3) + "y" : word.substring(0, word.length() - 1);
    }

    private static List<String> without(Set<String> dropped, List<String> words) {
        return words.stream().filter(word -> !dropped.contains(word)).toList();
    }
}
