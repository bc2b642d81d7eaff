package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reads small hard files at every chunk size, with FastCSV and the JDK's decoder as the oracles. */
class TokenizerTest {
    private static final List<String> PIECES =
            List.of("a", "bc", " ", "\t", "é", "€", "😀", "!", "#", "0123456789012345678901234567890123456789");
    private static final List<String> LINE_BREAKS = List.of("\n", "\r\n", "\r");
    static final List<String> DIALECTS = List.of(",\"", ";\"", "\t\"", "|\"", ",'", "|~", "\u0001\"", ",`");

    record Row(long line, List<String> fields) {}

    record Reading(List<Row> rows, Tokenizer.Flaw flaw) {}

    @Test
    void agreesWithFastCsvAtEveryChunkSize() {
        int multilineRows = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            String characters = DIALECTS.get(seed % DIALECTS.size());
            Dialect dialect = new Dialect((byte) characters.charAt(0), characters.charAt(1), false);
            String text = file(random, dialect);
            List<Row> expected = oracle(text, dialect);
            byte[] bytes = text.getBytes(UTF_8);
            for (int size = 1; size <= bytes.length + 1; size++) {
                assertThat(read(bytes, dialect, size))
                        .as("seed %d, chunks of %d: %s", seed, size, text)
                        .isEqualTo(new Reading(expected, null));
            }
            multilineRows += (int) expected.stream()
                    .filter(row -> String.join("", row.fields()).contains("\n"))
                    .count();
        }
        assertThat(multilineRows).isGreaterThan(200);
    }

    @Test
    void readsAnyBytesTheSameAtEveryChunkSize() {
        byte[] alphabet = "\"\"\",,\n\r a".getBytes(UTF_8);
        int flawed = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            Dialect dialect = new Dialect((byte) ',', '"', seed % 2 == 0);
            byte[] bytes = new byte[1 + random.nextInt(24)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = alphabet[random.nextInt(alphabet.length)];
            }
            Reading whole = read(bytes, dialect, bytes.length + 1);
            for (int size = 1; size <= bytes.length; size++) {
                assertThat(read(bytes, dialect, size))
                        .as("seed %d, chunks of %d", seed, size)
                        .isEqualTo(whole);
            }
            flawed += whole.flaw() == null ? 0 : 1;
        }
        assertThat(flawed).isBetween(500, 3500);
    }

    @Test
    void refusesTextAfterAClosingQuoteAsFastCsvDoes() {
        Dialect dialect = new Dialect((byte) ',', '"', false);
        String text = "1,\"Zoe\n2,\"Bo\"\n";
        assertThatThrownBy(() -> oracle(text, dialect)).isInstanceOf(CsvParseException.class);
        assertThat(read(text.getBytes(UTF_8), dialect, 100).flaw()).isEqualTo(Tokenizer.Flaw.TEXT_AFTER_QUOTE);
    }

    @Test
    void acceptsExactlyTheBytesThatAreUtf8() {
        int[] edges = {
            'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
        };
        int valid = 0;
        for (int code = 0; code < Math.pow(edges.length, 4); code++) {
            // A block that is full of such characters is checked in another way than one with few.
            byte[] bytes = Arrays.copyOf((code % 2 == 0 ? "é".repeat(20) : "").getBytes(UTF_8), 128);
            Arrays.fill(bytes, code % 2 == 0 ? 40 : 0, bytes.length, (byte) 'a');
            System.arraycopy("é".repeat(20).getBytes(UTF_8), 0, bytes, 80, code % 5 < 3 ? 40 : 0);
            for (int i = 0, rest = code; i < 4; i++, rest /= edges.length) {
                bytes[53 + code % 11 + i] = (byte) edges[rest % edges.length];
            }
            boolean isUtf8 = Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
            RawChunk chunk = new RawChunk();
            chunk.hold(bytes, bytes.length);
            Tokenizer tokens = new Tokenizer(new Dialect((byte) ',', '"', false), false);
            tokens.tokenize(chunk, 1);
            assertThat(tokens.flaw()).as("bytes number %d", code).isEqualTo(isUtf8 ? null : Tokenizer.Flaw.NOT_TEXT);
            valid += isUtf8 ? 1 : 0;
        }
        assertThat(valid).isGreaterThan(100);
    }

    private static String file(Random random, Dialect dialect) {
        String delimiter = Character.toString(dialect.delimiter());
        String quote = Character.toString(dialect.quote());
        List<String> plain =
                PIECES.stream().filter(piece -> !piece.equals(delimiter)).toList();
        List<String> inQuotes = new ArrayList<>(List.of("a", delimiter, delimiter, quote + quote, quote + quote, "é"));
        // After a lone CR inside quotes, FastCSV loses the LF that ends the row.
        inQuotes.addAll(List.of("\n", "\r\n"));
        StringBuilder text = new StringBuilder();
        for (int rows = 1 + random.nextInt(6); rows > 0; rows--) {
            // The first field is never blank, since Keyhit skips blank lines and FastCSV does not.
            text.append(random.nextBoolean() ? "k" : quote + some(random, inQuotes) + quote);
            for (int fields = random.nextInt(4); fields > 0; fields--) {
                text.append(delimiter)
                        .append(
                                switch (random.nextInt(4)) {
                                    case 0 -> some(random, plain);
                                    case 1 -> "5" + quote.repeat(1 + random.nextInt(3)) + some(random, plain);
                                    default -> quote + some(random, inQuotes) + quote;
                                });
            }
            text.append(rows > 1 || random.nextBoolean() ? LINE_BREAKS.get(random.nextInt(3)) : "");
        }
        return text.toString();
    }

    private static String some(Random random, List<String> pieces) {
        return random.ints(random.nextInt(4), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }

    static List<Row> oracle(String text, Dialect dialect) {
        List<Row> rows = new ArrayList<>();
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator((char) dialect.delimiter())
                .quoteCharacter((char) dialect.quote())
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            rows.add(new Row(record.getStartingLineNumber(), record.getFields()));
        }
        return rows;
    }

    static Reading read(byte[] bytes, Dialect dialect, int chunkSize) {
        List<Row> rows = new ArrayList<>();
        RawChunk chunk = new RawChunk();
        Tokenizer tokens = new Tokenizer(dialect, false);
        try (Input input = new Input("test", new ByteArrayInputStream(bytes), bytes.length, UTF_8)) {
            for (long line = 1;
                    tokens.flaw() == null && chunk.fill(input, dialect, chunkSize);
                    line += tokens.lines()) {
                tokens.tokenize(chunk, Integer.MAX_VALUE);
                for (int row = 0; row < tokens.rows(); row++) {
                    int current = row;
                    rows.add(new Row(
                            line + tokens.lineOf(row),
                            IntStream.range(0, tokens.fieldCount(row))
                                    .mapToObj(field -> tokens.string(current, field))
                                    .toList()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Reading(rows, tokens.flaw());
    }
}
