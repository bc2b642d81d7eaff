package io.keyhit.migrate;

import io.keyhit.profile.Quoting;
import io.keyhit.storage.JsonText;
import java.util.List;

/** Tells what became of each mapping, to people and to programs. */
final class Report {
    private static final String OF_ALL_JOBS = """
            ## All jobs

            - Nothing is written unless the whole run succeeds.
            - Arithmetic is exact decimal, where PowerCenter mostly has doubles.
            - A line of nothing but blanks and delimiters is skipped, and counted in the summary. PowerCenter reads a row of NULLs.
            - A row with an error goes to the job's `.bad` file, as does a line with too many fields. After a sort, an aggregate or a union, and in any file or table but the first source, it stops the run.
            - Workflows, with their order, commands and e-mails, are not converted.
            """;

    private Report() {}

    static String markdown(String export, List<Outcome> outcomes) {
        StringBuilder page = new StringBuilder("# Import of " + text(export) + "\n\n");
        page.append("Converted: ")
                .append(outcomes.stream().filter(Outcome::isConverted).count())
                .append(" of ")
                .append(outcomes.size());
        page.append(".\n\n| Mapping | Lookups | Status | Job |\n|---|---|---|---|\n");
        for (Outcome outcome : outcomes) {
            page.append("| " + text(outcome.mapping()) + " | " + outcome.lookups() + " | " + outcome.status() + " | "
                    + text(outcome.job()) + " |\n");
        }
        page.append('\n').append(OF_ALL_JOBS);
        for (Outcome outcome : outcomes) {
            page.append("\n## " + text(outcome.mapping()) + "\n\n");
            page.append(outcome.isConverted() ? "Converted to `" + outcome.job() + "`." : "Refused, and has no job.");
            if (!outcome.variables().isEmpty()) {
                page.append(" It takes a JDBC URL from `" + String.join("` and `", outcome.variables()) + "`.");
            }
            page.append(outcome.notes().isEmpty() ? "\n" : "\n\n");
            outcome.notes().forEach(note -> page.append("- " + text(note) + "\n"));
        }
        return page.toString();
    }

    /** An underscore within a word is no markup. */
    private static String text(String written) {
        return Quoting.oneLine(written)
                .replaceAll(" +", " ")
                .replaceAll("[\\\\`*\\[\\]<>|&#~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
    }

    static String json(List<Outcome> outcomes) {
        return JsonText.of(json -> {
            json.writeStartArray();
            for (Outcome outcome : outcomes) {
                json.writeStartObject();
                json.writeStringProperty("mapping", outcome.mapping());
                json.writeNumberProperty("lookups", outcome.lookups());
                json.writeStringProperty("status", outcome.status());
                json.writeName("notes");
                json.writeArray(
                        outcome.notes().toArray(String[]::new),
                        0,
                        outcome.notes().size());
                if (outcome.isConverted()) {
                    json.writeStringProperty("job", outcome.job());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }
}
