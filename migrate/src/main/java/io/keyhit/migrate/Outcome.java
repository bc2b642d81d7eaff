package io.keyhit.migrate;

import java.util.List;

/**
 * What became of one mapping.
 *
 * @param job the name of its job's file, or empty if it is refused
 * @param variables the environment variables that its job needs
 * @param notes how its job differs from it, or why it is refused
 */
public record Outcome(String mapping, int lookups, String job, List<String> variables, List<String> notes) {
    public boolean isConverted() {
        return !job.isEmpty();
    }

    String status() {
        return isConverted() ? "converted" : "refused";
    }
}
