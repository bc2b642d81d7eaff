package io.keyhit.profile;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.job.Key;
import io.keyhit.plan.DryRun;
import io.keyhit.plan.TypedTable;
import io.keyhit.plan.setup.Settings;
import io.keyhit.step.Pardons;
import io.keyhit.table.Table;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes a job for an input and some references, one after another, so that each may use what those before return. */
public final class StarterJob {
    /** The name of the job's one connection. */
    public static final String CONNECTION = "db";

    private static final int SAMPLED_ROWS = 5_000;

    /**
     * A file or a table.
     *
     * @param name what a lookup of it would be called
     * @param keys those that name it in the job, with their values
     * @param job one that has it as its source, and nothing else
     */
    public record Input(String name, Map<Key, List<String>> keys, Job job) {
        boolean isTable() {
            return job.source().isInDatabase();
        }

        List<String> lines() {
            return linesOf(keys);
        }
    }

    private final Settings settings;
    private final Workers workers;
    private final Messages messages;
    private final List<Field> fields = new ArrayList<>();
    private final Set<String> columns = new HashSet<>();
    private final Set<String> lookupNames = new HashSet<>();
    private final Map<String, String> sourceTypes = new LinkedHashMap<>();
    private final List<LookupDraft> lookups = new ArrayList<>();
    private int sampledRows;
    private long badRows;

    private StarterJob(Settings settings, Workers workers, Messages messages) {
        this.settings = settings;
        this.workers = workers;
        this.messages = messages;
    }

    /**
     * The job's text. Whatever needs checking is in its comments, and is a warning too.
     *
     * @param inputs the source, then the references
     * @param parameters the values of those that the inputs' names need
     * @param connection the keys of the connection, without any password; empty if there is none
     */
    public static String of(
            List<Input> inputs,
            Map<String, String> parameters,
            Map<Key, List<String>> connection,
            Settings settings,
            Messages messages) {
        try (Workers workers = new Workers(settings.threads())) {
            StarterJob job = new StarterJob(settings, workers, messages);
            job.readSource(inputs.get(0));
            inputs.subList(1, inputs.size()).forEach(job::addLookup);
            return job.text(inputs.get(0), parameters, connection);
        }
    }

    private void readSource(Input input) {
        try (DryRun dryRun = DryRun.of(input.job(), settings, workers, messages)) {
            Sheet sheet = sheet(dryRun.source(), NameLikeness::isOfKey);
            List<Sheet.@Nullable Row> rows = new ArrayList<>(sheet.sample(
                    SAMPLED_ROWS,
                    batch -> IntStream.range(0, batch.rows().count())
                            .mapToLong(i -> Hashes.combine(
                                    0, batch.origin().rowNumber(batch.rows().row(i))))
                            .toArray()));
            sampledRows = rows.size();
            badRows = sheet.table().badRows().count();
            sheet.table().schema().names().forEach(name -> columns.add(Names.key(name)));
            addFields(sheet, position -> sheet.table().schema().column(position).name(), sourceTypes, rows);
        }
    }

    private Sheet sheet(TypedTable table, Predicate<String> promising) {
        if (table.schema().size() > Sheet.MOST_COLUMNS) {
            messages.warning("only " + Sheet.MOST_COLUMNS + " columns of "
                    + table.table().name() + " are tried as keys: those with promising names, then the first.");
        }
        return new Sheet(table, promising);
    }

    private void addFields(
            Sheet sheet,
            IntFunction<@Nullable String> names,
            Map<String, String> types,
            List<Sheet.@Nullable Row> rows) {
        for (int index = 0; index < sheet.facets().size(); index++) {
            String name = names.apply(sheet.facets().get(index).position());
            if (name != null && sheet.facets().get(index).fits()) {
                fields.add(Field.of(name, sheet, index, types, rows));
            }
        }
    }

    private void addLookup(Input input) {
        try (DryRun dryRun = DryRun.of(input.job(), settings, workers, messages)) {
            Table table = dryRun.source().table();
            if (!table.isRepeatable()) {
                throw KeyhitException.job("init reads a reference several times, but " + table.name()
                        + " is a pipe. Save its rows in a file.");
            }
            Sheet sheet =
                    sheet(dryRun.source(), name -> columns.contains(Names.key(name)) || NameLikeness.isOfKey(name));
            LookupDraft draft = new LookupDraft(input, free(input.name(), lookupNames), sheet, columns);
            KeyFinder finder = new KeyFinder(List.copyOf(fields), sampledRows, sheet, input.name(), !input.isTable());
            KeyFinder.Found found = finder.find();
            if (found == null) {
                draft.giveUp(finder.guesses());
            } else {
                Proposal key = found.proposal();
                draft.propose(key, found.trial(), columns);
                addFields(
                        sheet,
                        draft.returned()::get,
                        draft.types(),
                        found.trial().matches(key.equal(), key.period()));
                // A column whose type is now declared is no longer text.
                fields.removeIf(field -> field.facet().reading().isText()
                        && field.types().containsKey(field.facet().name()));
            }
            Pardons bad = sheet.table().badRows();
            if (bad.count() > 0) {
                draft.doubt("the reference has " + Wording.count(bad.count(), "bad row")
                        + ", which would stop the run. " + bad.examples().get(0));
            }
            draft.doubts().forEach(messages::warning);
            lookups.add(draft);
        }
    }

    /** The name, with a number after it if it is taken. It is taken from now on. */
    static String free(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(Names.key(free)); number++) {
            free = name + number;
        }
        return free;
    }

    private String text(Input source, Map<String, String> parameters, Map<Key, List<String>> connection) {
        List<String> lines = new ArrayList<>(List.of(
                "# Proposed by keyhit init. Check each match, then use keyhit run.",
                "# Paths are relative to this file."));
        if (!parameters.isEmpty()) {
            lines.add("parameters:");
            parameters.forEach((name, value) -> lines.add("  " + name + ": " + Quoting.scalar(value)));
        }
        if (!connection.isEmpty()) {
            lines.addAll(List.of("connections:", "  " + CONNECTION + ":"));
            linesOf(connection).forEach(line -> lines.add("    " + line));
        }
        lines.add("source:");
        Stream.concat(source.lines().stream(), typeLines(sourceTypes).stream()).forEach(line -> lines.add("  " + line));
        lines.add(lookups.stream().anyMatch(LookupDraft::isProposed) ? "lookups:" : "# lookups:");
        lookups.forEach(lookup -> lookup.lines().forEach(line -> lines.add("  " + line)));
        if (badRows > 0) {
            String rejects = "rejects.csv";
            for (int number = 2; Files.exists(source.job().directory().resolve(rejects)); number++) {
                rejects = "rejects" + number + ".csv";
            }
            lines.addAll(List.of(
                    "# The source has " + Wording.count(badRows, "bad row") + ".",
                    "on_bad_row: reject",
                    "rejects: {file: " + rejects + "}"));
        }
        lines.addAll(List.of(
                "# A row without a match gets empty columns; on_miss in a lookup changes that.",
                "# The rows go to standard output, unless there is a target:",
                "# target: {file: enriched.csv}"));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> linesOf(Map<Key, List<String>> keys) {
        List<String> lines = new ArrayList<>();
        keys.forEach((key, values) -> {
            String joined = values.stream().map(Quoting::scalar).collect(Collectors.joining(", "));
            lines.add(key + ": " + (values.size() == 1 ? joined : "[" + joined + "]"));
        });
        return lines;
    }

    static List<String> typeLines(Map<String, String> types) {
        String entries = types.entrySet().stream()
                .map(type -> Quoting.scalar(type.getKey()) + ": " + type.getValue())
                .collect(Collectors.joining(", "));
        return types.isEmpty()
                ? List.of()
                : List.of("types: {" + entries + "}  # Compared by value, however it is spelled.");
    }
}
