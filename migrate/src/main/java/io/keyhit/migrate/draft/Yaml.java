package io.keyhit.migrate.draft;

import io.keyhit.migrate.graph.Refusal;
import io.keyhit.profile.Quoting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a job as a person would: short lists on one line, and long expressions as they are laid out. */
final class Yaml {
    private static final int LONGEST_JOB = 8 << 20;
    private static final int LONGEST_LINE = 110;
    private static final int DEEPEST = 100;
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();
    private final Set<Script> scripts = new LinkedHashSet<>();

    Yaml(Block job) {
        comment(job, "");
        job.entries().forEach((key, value) -> {
            text.append('\n');
            entry(key, value, "", "");
        });
    }

    String text() {
        return text.toString();
    }

    Set<Script> scripts() {
        return scripts;
    }

    /** {@code start} is what stands before the key in its line. */
    private void entry(String key, Object value, String start, String indent) {
        if (text.length() > LONGEST_JOB || indent.length() > DEEPEST) {
            throw new Refusal("its job would be past the limit of 8 MiB, or have unions nested too deep.");
        }
        comment(value, indent);
        text.append(start).append(Quoting.scalar(key)).append(':');
        String line = oneLine(value, LONGEST_LINE - indent.length() - key.length());
        if (line != null) {
            text.append(' ').append(line).append('\n');
        } else if (value instanceof Script script) {
            text.append(' ').append(script(script, indent + INDENT)).append('\n');
        } else if (value instanceof Block block) {
            text.append('\n');
            entries(block, indent + INDENT, indent + INDENT);
        } else {
            text.append('\n');
            ((List<?>) value).forEach(item -> item(item, indent + INDENT));
        }
    }

    private void entries(Block block, String firstStart, String indent) {
        String start = firstStart;
        for (Map.Entry<String, Object> entry : block.entries().entrySet()) {
            entry(entry.getKey(), entry.getValue(), start, indent);
            start = indent;
        }
    }

    private void item(Object item, String indent) {
        comment(item, indent);
        if (item instanceof Block block) {
            entries(block, indent + "- ", indent + INDENT);
        } else {
            text.append(indent)
                    .append("- ")
                    .append(item instanceof Script script ? script(script, indent + INDENT) : scalar(item))
                    .append('\n');
        }
    }

    private void comment(Object value, String indent) {
        if (value instanceof Block block) {
            block.comment()
                    .lines()
                    .forEach(line -> text.append(indent)
                            .append("# ")
                            .append(Quoting.oneLine(line))
                            .append('\n'));
        }
    }

    /** Null for what needs lines of its own. */
    private static @Nullable String oneLine(Object value, int room) {
        if (isScalar(value)) {
            return scalar(value);
        }
        String line = null;
        if (value instanceof List<?> list && list.stream().allMatch(Yaml::isScalar)) {
            line = list.stream().map(Yaml::scalar).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Block block
                && block.entries().values().stream().allMatch(Yaml::isScalar)) {
            line = block.entries().entrySet().stream()
                    .map(entry -> Quoting.scalar(entry.getKey()) + ": " + scalar(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return line == null || line.length() > Math.max(room, 2) ? null : line;
    }

    private static boolean isScalar(Object value) {
        return !(value instanceof List || value instanceof Block || value instanceof Script);
    }

    private static String scalar(Object value) {
        return value instanceof String string ? Quoting.scalar(string) : value.toString();
    }

    private String script(Script script, String indent) {
        scripts.add(script);
        String code = script.text().strip();
        String unbroken = code.replace('\n', ' ').replace('\t', ' ');
        if (!Quoting.oneLine(unbroken).equals(unbroken)) {
            return Quoting.scalar(code);
        } else if (code.equals(unbroken) && code.matches("[\\w$(].*") && !code.matches(".*(: | #).*|.*:")) {
            return code;
        } else if (code.equals(unbroken) && !code.contains("\"") && !code.contains("\\")) {
            return '"' + code + '"';
        }
        return "|-"
                + code.lines()
                        .map(line -> "\n" + (line.isEmpty() ? "" : indent) + line)
                        .collect(Collectors.joining());
    }
}
