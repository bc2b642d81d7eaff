package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.keyhit.FuzzInputs;
import io.keyhit.table.file.TokenizerTest.Reading;
import io.keyhit.table.file.TokenizerTest.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Any bytes read the same whole and in chunks, and as FastCSV reads them where both accept them. An input is a byte for the
 * dialect, one for the size of a chunk, and the file.
 */
public class TokenizerFuzzTest {
    private static final Pattern BYTE_ORDER_MARK =
            Pattern.compile("\\xEF\\xBB\\xBF|\\xFF\\xFE|(\\x00\\x00)?\\xFE\\xFF");
    private static final Pattern LONE_CR = Pattern.compile("\r(?!\n)");

    @TestFactory
    Stream<DynamicTest> keptInputs() throws IOException {
        return FuzzInputs.replay("tokenizer", TokenizerFuzzTest::accepts);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        accepts(input);
    }

    private static boolean accepts(byte[] input) {
        if (input.length < 3) {
            return false;
        }
        String characters = TokenizerTest.DIALECTS.get(input[0] & 7);
        Dialect dialect = new Dialect((byte) characters.charAt(0), characters.charAt(1), (input[0] & 8) != 0);
        byte[] file = Arrays.copyOfRange(input, 2, input.length);
        Reading whole = TokenizerTest.read(file, dialect, file.length + 1);
        assertThat(TokenizerTest.read(file, dialect, 1 + (input[1] & 0xFF))).isEqualTo(whole);
        if (whole.flaw() != null) {
            return false;
        }
        if (BYTE_ORDER_MARK
                .matcher(new String(file, StandardCharsets.ISO_8859_1))
                .lookingAt()) {
            return true;
        }
        String text = new String(file, UTF_8);
        assertThat(text.getBytes(UTF_8)).as("accepted as UTF-8").isEqualTo(file);
        // After a lone CR inside quotes, FastCSV loses the LF that ends the row.
        if (!dialect.spaced()
                && whole.rows().stream().flatMap(row -> row.fields().stream()).noneMatch(LONE_CR.asPredicate())) {
            compareWithFastCsv(whole.rows(), text, dialect);
        }
        return true;
    }

    private static void compareWithFastCsv(List<Row> rows, String text, Dialect dialect) {
        try {
            assertThat(withoutBlank(rows)).isEqualTo(withoutBlank(TokenizerTest.oracle(text, dialect)));
        } catch (CsvParseException e) {
            assertThat(text)
                    .as("only blanks after a closing quote are accepted by Keyhit alone")
                    .containsPattern(Pattern.quote(Character.toString(dialect.quote())) + "[ \t]");
        }
    }

    /** Keyhit skips blank lines, and FastCSV does not tell them from rows of quoted blanks. */
    private static List<Row> withoutBlank(List<Row> rows) {
        return rows.stream()
                .filter(row -> !String.join("", row.fields()).chars().allMatch(c -> c == ' ' || c == '\t'))
                .toList();
    }
}
