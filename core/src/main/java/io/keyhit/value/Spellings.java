package io.keyhit.value;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Guesses how else a key may be written, for a reference that can be asked for keys but is too large to look through. */
public final class Spellings {
    /** The widest that a key is guessed to be padded, with zeros or with spaces. */
    private static final int WIDEST = 20;

    /** The number of guesses for any key. */
    private static final int COUNT = of("").size();

    private Spellings() {}

    /** Always {@link #COUNT} guesses, not all different, with the same kind of guess at the same index. The first is the key. */
    private static List<String> of(String key) {
        String bare = LooseKey.without(Set.of(KeyDifference.OUTER_BLANKS), key);
        String lower = bare.toLowerCase(Locale.ROOT);
        String unpadded = LooseKey.without(Set.of(KeyDifference.LEADING_ZEROS), bare);
        String number = LooseKey.without(Set.of(KeyDifference.NUMBER_SPELLING), bare);
        List<String> guesses = new ArrayList<>(List.of(
                key,
                bare,
                " " + bare,
                bare + " ",
                bare + "\u00a0",
                LooseKey.without(Set.of(KeyDifference.OTHER_BLANKS), key),
                lower,
                bare.toUpperCase(Locale.ROOT),
                capitalized(lower),
                LooseKey.without(Set.of(KeyDifference.UNICODE_FORM), key),
                LooseKey.decomposed(key),
                LooseKey.without(Set.of(KeyDifference.COMPATIBILITY_FORM), key),
                number,
                number + (number.contains(".") ? "0" : ".0"),
                number + (number.contains(".") ? "00" : ".00")));
        for (int width = 1; width <= WIDEST; width++) {
            guesses.add("0".repeat(Math.max(0, width - unpadded.length())) + unpadded);
            guesses.add(bare + " ".repeat(Math.max(0, width - bare.length())));
        }
        return guesses;
    }

    private static String capitalized(String lower) {
        char[] letters = lower.toCharArray();
        for (int at = 0; at < letters.length; at++) {
            if (at == 0 || !Character.isLetter(letters[at - 1])) {
                letters[at] = Character.toUpperCase(letters[at]);
            }
        }
        return new String(letters);
    }

    /** The distinct guesses for a key of several parts: each kind of guess in one part, and in all parts at once. */
    public static Set<List<String>> of(List<String> parts) {
        List<List<String>> byPart = new ArrayList<>();
        for (String part : parts) {
            byPart.add(of(part));
        }
        Set<List<String>> guesses = new LinkedHashSet<>();
        for (int kind = 0; kind < COUNT; kind++) {
            List<String> inAll = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                List<String> inOne = new ArrayList<>(parts);
                inOne.set(i, byPart.get(i).get(kind));
                guesses.add(inOne);
                inAll.add(inOne.get(i));
            }
            guesses.add(inAll);
        }
        return guesses;
    }
}
