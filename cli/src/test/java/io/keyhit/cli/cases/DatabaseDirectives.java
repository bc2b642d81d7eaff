package io.keyhit.cli.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Map;

/** The directives that prepare or look at the case's database. */
final class DatabaseDirectives {
    /** For what {@link Case} reads before the case starts. */
    private static final Directive MARK = (scratch, operands) -> {};

    static final Map<String, Directive> DIRECTIVES =
            Map.of("sql", DatabaseDirectives::sql, "table", DatabaseDirectives::table, "only", MARK, "once", MARK);

    private DatabaseDirectives() {}

    private static void sql(Scratch scratch, String operand) throws IOException, SQLException {
        scratch.database().execute(operand.endsWith(".sql") ? Files.readString(scratch.path(operand)) : operand);
    }

    private static void table(Scratch scratch, String operands) throws IOException, SQLException {
        String[] fileAndQuery = operands.split(" ", 2);
        assertThat(scratch.database().select(fileAndQuery[1]))
                .containsExactlyElementsOf(Files.readAllLines(scratch.path(fileAndQuery[0])));
    }
}
