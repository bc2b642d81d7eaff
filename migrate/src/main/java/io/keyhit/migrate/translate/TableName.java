package io.keyhit.migrate.translate;

import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.graph.Refusal;

/**
 * A table's name.
 *
 * @param owner empty for the connection's own schema, else ending with a dot
 */
record TableName(String owner, String name) {
    /** {@code written} may have an owner of its own. SQL Server's default one is left out. */
    static TableName of(String owner, String written) {
        if ((owner + written).matches("(?s)\\$.*|.*(\\$\\$|\\$\\{|\\.\\$|\\$P).*") || written.startsWith("$")) {
            throw new Refusal(
                    "the name of its table has a parameter: " + (owner.isEmpty() ? "" : owner + ".") + written);
        }
        String prefix = (written.contains(".") ? written.substring(0, written.lastIndexOf('.')) : owner)
                .strip()
                .replaceFirst("\\.$", "");
        String name = SqlText.lastName(written);
        if (name.isEmpty() || !prefix.matches("[\\w .#\"\\[\\]]*")) {
            throw new Refusal("it names no table.");
        }
        return new TableName(prefix.matches("(?i)|\\[?dbo]?") ? "" : prefix + ".", name);
    }

    String sql() {
        return owner + SqlText.name(name);
    }
}
