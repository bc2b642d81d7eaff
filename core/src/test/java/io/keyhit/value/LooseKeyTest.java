package io.keyhit.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LooseKeyTest {
    @Test
    void namesTheFewestDifferences() {
        assertDiffer("ab", "ab");
        assertDiffer("ab-1", "AB-1", KeyDifference.LETTER_CASE);
        assertDiffer("Straße", "STRASSE", KeyDifference.LETTER_CASE);
        assertDiffer(" 12\t", "12", KeyDifference.OUTER_BLANKS);
        assertDiffer("SW1A 1AA", "SW1A1AA", KeyDifference.OTHER_BLANKS);
        assertDiffer("a\u00a0", "a", KeyDifference.OTHER_BLANKS);
        assertDiffer("501", "00501", KeyDifference.LEADING_ZEROS);
        assertDiffer("00A", "A", KeyDifference.LEADING_ZEROS);
        assertDiffer("0501.0", "501", KeyDifference.NUMBER_SPELLING);
        assertDiffer("1E3", "1000", KeyDifference.NUMBER_SPELLING);
        assertDiffer("e\u0301", "\u00e9", KeyDifference.UNICODE_FORM);
        assertDiffer("\uff11", "1", KeyDifference.COMPATIBILITY_FORM);
        assertDiffer("e\u0301", "\u00c9", KeyDifference.LETTER_CASE);
        assertDiffer("ab ", "AB", KeyDifference.OUTER_BLANKS, KeyDifference.LETTER_CASE);
    }

    @Test
    void otherKeysStayApart() {
        assertThat(LooseKey.of("10")).isNotEqualTo(LooseKey.of("1"));
        assertThat(LooseKey.of("A01")).isNotEqualTo(LooseKey.of("A1"));
        assertThat(LooseKey.of("\u00e9")).isNotEqualTo(LooseKey.of("e"));
        assertThat(LooseKey.of("0")).isNotEqualTo(LooseKey.of(""));
    }

    @Test
    void aColumnHasTheFormsOfItsValues() {
        Random random = new Random(1);
        String alphabet = "0001 9.-+eEaZ_/\t\u00e9";
        for (int trial = 0; trial < 20_000; trial++) {
            StringBuilder key = new StringBuilder();
            random.ints(random.nextInt(6), 0, alphabet.length()).forEach(at -> key.append(alphabet.charAt(at)));
            assertThat(LooseKey.of(TextVector.of(key.toString()), Selection.all(1))
                            .string(0))
                    .as("'%s'", key)
                    .isEqualTo(LooseKey.of(key.toString()));
        }
    }

    private static void assertDiffer(String one, String other, KeyDifference... differences) {
        assertThat(LooseKey.of(one)).isEqualTo(LooseKey.of(other));
        assertThat(LooseKey.differences(one, other)).containsExactly(differences);
    }
}
