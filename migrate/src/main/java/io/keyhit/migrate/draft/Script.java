package io.keyhit.migrate.draft;

/** An expression or some SQL in a job. */
public record Script(String text, boolean isSql) {
    public static Script of(Object expression) {
        return new Script(expression.toString(), false);
    }

    public static Script sql(String text) {
        return new Script(text, true);
    }
}
