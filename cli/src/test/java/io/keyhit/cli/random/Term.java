package io.keyhit.cli.random;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * A part of a {@code match} or {@code condition}: its text, the incoming columns that it names in order, and whether it
 * holds for an incoming row and a reference row.
 */
record Term(String text, List<String> incoming, BiPredicate<Row, Row> holds) {
    /** The settings of a lookup that decide when two keys are equal. */
    record KeyRules(boolean ignoreCase, boolean trim, boolean nullsMatch) {
        static final KeyRules EXACT = new KeyRules(false, false, false);

        String keyOf(String value) {
            if (value == null || (trim && value.isBlank())) {
                return null;
            }
            String key = trim ? value.strip() : value;
            // Going through upper case equals full case folding for the letters that Domain uses.
            return ignoreCase
                    ? Normalizer.normalize(key.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
                    : key;
        }
    }

    static Term comparison(String incoming, String operator, String reference, Domain domain, KeyRules rules) {
        return new Term("in." + incoming + " " + operator + " ref." + reference, List.of(incoming), (in, ref) -> {
            String left = in.get(incoming);
            String right = ref.get(reference);
            if (domain == Domain.WORD) {
                left = rules.keyOf(left);
                right = rules.keyOf(right);
            }
            boolean equalNulls = left == null && right == null && operator.equals("=") && rules.nullsMatch();
            return equalNulls || domain.holds(left, operator, right);
        });
    }

    /** Returns the reference columns that this term names, in order. */
    List<String> referenceColumns() {
        return incoming.contains(text)
                ? List.of(text)
                : Pattern.compile("ref\\.(\\w+)")
                        .matcher(text)
                        .results()
                        .map(name -> name.group(1))
                        .toList();
    }

    /** Makes this comparison with a reference column a bound that NULL leaves open. */
    Term openWhereNull(String bound) {
        return new Term(
                text, incoming, holds.or((in, ref) -> ref.get(bound) == null && in.get(incoming.get(0)) != null));
    }

    /** Writes this comparison with its sides exchanged. */
    Term mirrored() {
        String[] parts = text.split(" ", 3);
        String operator = parts[1].contains("<") ? parts[1].replace('<', '>') : parts[1].replace('>', '<');
        return new Term(parts[2] + " " + operator + " " + parts[0], incoming, holds);
    }
}
