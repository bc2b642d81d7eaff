package io.keyhit.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.FuzzInputs;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.job.Code;
import io.keyhit.job.Node;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Any text is refused with its place, or parses, means the same in brackets, and then binds and evaluates or says why not. */
public class ExpressionFuzzTest {
    private static final CaseTable TABLE = new CaseTable()
            .with("t = Straße | '' | NULL")
            .with("n = 1.50 | -7 | 9223372036854775807")
            .with("d = 2024-02-29 | NULL | 0001-01-01 23:59:59");

    @TestFactory
    Stream<DynamicTest> keptInputs() throws IOException {
        return FuzzInputs.replay("expression", ExpressionFuzzTest::accepts);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        accepts(input);
    }

    private static boolean accepts(byte[] input) {
        String text = new String(input, UTF_8);
        Expr parsed;
        try {
            parsed = parse(text);
        } catch (KeyhitException e) {
            assertThat(e.owner()).isEqualTo(KeyhitException.Owner.JOB);
            assertThat(e).hasMessageStartingWith("case: ");
            return false;
        }
        try {
            assertThat(parse("(" + text + "\n)").signature()).isEqualTo(parsed.signature());
        } catch (KeyhitException e) {
            assertThat(e).hasMessageContaining("nested past the limit");
        }
        try {
            TABLE.evaluate(text, 3);
            return true;
        } catch (KeyhitException e) {
            return false;
        }
    }

    private static Expr parse(String text) {
        return Parser.parse(new Code(text, new Place("case"), Node.Style.VERBATIM, false));
    }
}
