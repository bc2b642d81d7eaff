package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Informatica's parameter file: {@code $$NAME=value} lines under headings. */
public final class ParameterFile {
    private static final String GLOBAL = "global";

    private record Line(String name, Text value) {}

    /** By heading, and then by the {@link Names#key} of the name. */
    private final Map<String, Map<String, Line>> sections = new LinkedHashMap<>();

    private final String chosen;

    private ParameterFile(Path file, String name, @Nullable String section) {
        Map<String, Line> current = new LinkedHashMap<>();
        sections.put(GLOBAL, current);
        int number = 0;
        for (String line :
                SmallTextFile.read(file, name, "parameter file").lines().toList()) {
            number++;
            String stripped = line.strip();
            int equals = line.indexOf('=');
            if (stripped.startsWith("[") && stripped.endsWith("]")) {
                current = sections.computeIfAbsent(heading(stripped), heading -> new LinkedHashMap<>());
            } else if (stripped.startsWith("[")) {
                throw Place.line(name, number)
                        .mistake(
                                "this heading does not end with ], so its values would count for the one before. End the line with ].");
            } else if (stripped.startsWith("$$") && equals > 0) {
                String parameter = withoutDollars(line.substring(0, equals));
                current.put(
                        Names.key(parameter),
                        new Line(parameter, new Text(line.substring(equals + 1), Place.line(name, number))));
            }
        }

        this.chosen = section == null ? GLOBAL : heading(section);
        if (section != null && !sections.containsKey(chosen)) {
            throw KeyhitException.job(
                    name + " has no heading " + section + ". " + Wording.suggest(section, sections.keySet()));
        }
        if (section == null && linesUnder(GLOBAL).isEmpty() && sections.size() > 1) {
            sections.remove(GLOBAL);
            throw KeyhitException.job(
                    name + " has no values under [Global]. Name one of its headings with --param-section: "
                            + Wording.list(sections.keySet()) + ".");
        }
    }

    /**
     * The values under the heading {@code section}, and those that it inherits.
     *
     * @param written the job that they are for
     * @param given the {@link Names#key}s of the parameters that have a value from the command
     * @return values by {@link Names#key}
     */
    public static Map<String, Text> read(
            Path file, String name, @Nullable String section, Node written, Set<String> given) {
        ParameterFile read = new ParameterFile(file, name, section);
        Map<String, Text> values = new HashMap<>();
        for (String heading = read.chosen; heading != null; heading = parentOf(heading)) {
            read.linesUnder(heading).forEach((key, line) -> values.putIfAbsent(key, line.value()));
        }
        read.requireNoSlip(written, key -> values.containsKey(key) || given.contains(key));
        return values;
    }

    private Map<String, Line> linesUnder(String heading) {
        return sections.getOrDefault(heading, Map.of());
    }

    /** A session or a worklet inherits from the worklet or workflow that it is in, and all others from Global. */
    private static @Nullable String parentOf(String heading) {
        int last = Math.max(heading.lastIndexOf(".st:"), heading.lastIndexOf(".wt:"));
        return last > 0 ? heading.substring(0, last) : heading.equals(GLOBAL) ? null : GLOBAL;
    }

    /** Names that the job does not use are passed over, so a slip in one would leave its default in force. */
    private void requireNoSlip(Node written, Predicate<String> hasValue) {
        Map<String, String> declared = declaredIn(written);
        Set<String> variables = Variables.in(written);
        DamerauLevenshteinDistance slips = new DamerauLevenshteinDistance(1);
        linesUnder(chosen).forEach((key, line) -> {
            if (declared.containsKey(key) || variables.contains(key)) {
                return;
            }
            declared.forEach((meantKey, meant) -> {
                if (!hasValue.test(meantKey) && slips.apply(key, meantKey) == 1) {
                    throw line.value()
                            .place()
                            .mistake("the job declares no parameter " + line.name() + ", and " + meant
                                    + " gets no value. Did you mean " + meant + "? If not, give " + meant
                                    + " a value too, here or with -p.");
                }
            });
        });
    }

    private static Map<String, String> declaredIn(Node written) {
        Map<String, String> names = new LinkedHashMap<>();
        if (written instanceof Node.Mapping job
                && Node.get(job.entries(), Key.PARAMETERS.toString()) instanceof Node.Mapping parameters) {
            for (Node.Entry entry : parameters.entries()) {
                String name = withoutDollars(entry.key().text());
                names.put(Names.key(name), name);
            }
        }
        return names;
    }

    /** A parameter's name, which may be written with its two dollar signs. */
    public static String withoutDollars(String name) {
        String stripped = name.strip();
        return stripped.startsWith("$$") ? stripped.substring(2) : stripped;
    }

    private static String heading(String written) {
        return Names.key(written.replace("[", "").replace("]", ""));
    }
}
