package io.keyhit.migrate;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.migrate.draft.Catalog;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.export.ExportReader;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.graph.Flattener;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Refusal;
import io.keyhit.migrate.graph.Repository;
import io.keyhit.migrate.translate.Translator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An export, turned into jobs.
 *
 * @param files the text of each file to write, by a name that has no folder
 */
public record Import(List<Outcome> outcomes, Map<String, String> files) {
    /** Reads a PowerCenter export, which messages call {@code name}. */
    public static Import of(Path export, String name) {
        Repository repository = new Repository(ExportReader.read(export, name));
        if (repository.mappings().isEmpty()) {
            throw KeyhitException.job(name + " has no mapping. Export a mapping, a workflow or a folder.");
        }
        Catalog catalog = catalogOf(repository);
        Set<String> taken = new HashSet<>();
        List<Outcome> outcomes = new ArrayList<>();
        Map<String, String> files = new LinkedHashMap<>();
        for (Repository.Found found : repository.mappings()) {
            String mapping = found.element().name();
            String job = jobName(mapping, taken);
            try {
                Translator.Translation translation =
                        Translator.translate(Flattener.flatten(repository, found), catalog, job);
                List<String> notes = new ArrayList<>(translation.notes());
                if (found.element().is("ISVALID", "NO")) {
                    notes.add(0, "PowerCenter has marked it as not valid, and would not run it.");
                }
                files.put(job + ".yaml", translation.job());
                outcomes.add(new Outcome(
                        mapping, repository.lookupsIn(found), job + ".yaml", translation.variables(), notes));
            } catch (Refusal refusal) {
                outcomes.add(new Outcome(
                        mapping,
                        repository.lookupsIn(found),
                        "",
                        List.of(),
                        List.of(refusal.in(mapping).getMessage())));
            }
        }
        files.put("schema.sql", catalog.sql());
        files.put("report.md", Report.markdown(name, outcomes));
        files.put("report.json", Report.json(outcomes));
        return new Import(outcomes, files);
    }

    /** A name that is safe for a file, and differs from the others in more than letter case. */
    private static String jobName(String mapping, Set<String> taken) {
        String safe = mapping.matches("\\w[\\w.-]{0,150}") ? mapping : Namespace.plain(mapping);
        String name = safe;
        for (int number = 2; !taken.add(Names.key(name)); number++) {
            name = safe + "_" + number;
        }
        return name;
    }

    /** SQL overrides may name any of the export's tables. Targets come first, since their types refuse what does not fit. */
    private static Catalog catalogOf(Repository repository) {
        Catalog catalog = new Catalog();
        for (String tag : List.of("TARGET", "SOURCE")) {
            repository.folders().stream()
                    .flatMap(folder -> folder.all(tag).stream())
                    .filter(Instance::definesTable)
                    .forEach(definition -> catalog.define(SqlText.lastName(definition.name()), definition));
        }
        return catalog;
    }
}
