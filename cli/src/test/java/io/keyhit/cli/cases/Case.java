package io.keyhit.cli.cases;

import io.keyhit.cli.support.DatabaseKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The directives of one case, and the files that it starts with, by path. */
record Case(String name, List<String> directives, Map<String, FileBody> files) {
    boolean uses(String directive) {
        return directives.stream().anyMatch(line -> (line + " ").startsWith(directive + " "));
    }

    boolean needsDatabase() {
        return uses("sql") || uses("only") || mentions("${DB}");
    }

    boolean runsOn(DatabaseKind kind) {
        return directives.stream()
                .filter(line -> line.startsWith("only "))
                .allMatch(line -> Stream.of(line.split(" "))
                        .skip(1)
                        .map(DatabaseKind::named)
                        .toList()
                        .contains(kind));
    }

    /** Whether the case supplies this file, or names it in a directive or in another file such as a job. */
    boolean mentions(String fileName) {
        return directives.stream().anyMatch(line -> line.contains(fileName))
                || files.keySet().stream().anyMatch(path -> path.contains(fileName))
                || files.values().stream().anyMatch(body -> body.text().contains(fileName));
    }
}
