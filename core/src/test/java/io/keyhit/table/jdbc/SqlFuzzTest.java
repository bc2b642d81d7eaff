package io.keyhit.table.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.FuzzInputs;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.Text;
import io.keyhit.table.OrderItem;
import io.keyhit.table.jdbc.SqlLexer.Kind;
import io.keyhit.table.jdbc.SqlLexer.Token;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Any SQL is refused with its place, or is sent as the same tokens, with no parameter pasted in and nothing at its end that
 * would swallow what Keyhit adds. An input is a byte for the product, and the SQL.
 */
public class SqlFuzzTest {
    private static final List<Product> PRODUCTS = List.of(Product.values());
    private static final String VALUE = "\uD800pasted";
    private static final Map<String, UserSql.Parameter> PARAMETERS =
            Map.of(Names.key("p"), new UserSql.Parameter("p", VALUE, VALUE, false));

    @TestFactory
    Stream<DynamicTest> keptInputs() throws IOException {
        return FuzzInputs.replay("sql", SqlFuzzTest::accepts);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        accepts(input);
    }

    private static boolean accepts(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        SqlDialect dialect =
                PRODUCTS.get(Math.floorMod(input[0] - '0', PRODUCTS.size())).newDialect(null);
        UserSql written;
        Sql sent;
        try {
            written = read(new String(input, 1, input.length - 1, UTF_8), dialect);
            sent = written.whole();
        } catch (KeyhitException e) {
            assertThat(e.owner()).isEqualTo(KeyhitException.Owner.JOB);
            assertThat(e).hasMessageStartingWith("query: ");
            return false;
        }
        assertThat(sent.text()).doesNotContain(VALUE);
        if (sent.values().isEmpty() && written.tokens().stream().noneMatch(token -> token.is("?"))) {
            List<Token> nested = read("(" + sent.text() + ")", dialect).tokens();
            assertThat(texts(nested.subList(1, nested.size() - 1))).isEqualTo(texts(written.tokens()));
        }
        assertThat(sent.values().size()).isGreaterThanOrEqualTo((int) written.tokens().stream()
                .filter(token -> token.kind() == Kind.PARAMETER)
                .count());
        written.names();
        QueryOrder order = QueryOrder.of(written);
        if (order != null) {
            order.choosesRows();
            written.before(order.start());
            List<OrderItem> items = order.items(List.of("a", "b"));
            assertThat(items == null ? List.<OrderItem>of() : items)
                    .allMatch(item -> item.column() == 0 || item.column() == 1);
        }
        return true;
    }

    private static UserSql read(String sql, SqlDialect dialect) {
        return new UserSql(new Text(sql, new Place("query")), dialect, PARAMETERS);
    }

    private static List<String> texts(List<Token> tokens) {
        return tokens.stream().map(Token::text).toList();
    }
}
