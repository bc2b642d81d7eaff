package io.keyhit.migrate.draft;

import java.util.Map;

/**
 * One of a job's targets.
 *
 * @param location its keys but for {@code when}, {@code steps} and {@code columns}
 * @param columns for each of its fields, the column of the stage that fills it
 */
public record Delivery(Stage stage, Block location, Map<String, String> columns) {
    /** An item of a list that chooses and renames columns. */
    public static String named(String column, String name) {
        return column.equals(name) ? column : column + " AS " + name;
    }
}
