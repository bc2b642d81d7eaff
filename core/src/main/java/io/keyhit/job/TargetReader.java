package io.keyhit.job;

import io.keyhit.data.Names;
import java.util.ArrayList;
import java.util.List;

/** Reads a job's targets and its rejects file. */
final class TargetReader {
    private final Connections connections;

    TargetReader(Connections connections) {
        this.connections = connections;
    }

    List<TargetSpec> targets(Section job) {
        if (job.has(Key.TARGET) && job.has(Key.TARGETS)) {
            throw job.place(Key.TARGETS).mistake("the job has both target and targets. List them all under targets.");
        }
        List<TargetSpec> targets = new ArrayList<>();
        for (Node node : job.items(job.has(Key.TARGET) ? Key.TARGET : Key.TARGETS)) {
            targets.add(target(node));
        }
        return targets.isEmpty() ? List.of(target(new Node.Mapping(List.of(), job.place()))) : targets;
    }

    private TargetSpec target(Node node) {
        Section target =
                new Section(node, "a target", Section.keys(TableReader.OUTPUT_KEYS, Key.WHEN, Key.STEPS, Key.COLUMNS));
        Text when = target.text(Key.WHEN);
        boolean otherwise = when != null && Names.same(when.value(), "otherwise");
        List<Text> columns = target.names(Key.COLUMNS);
        if (columns != null && columns.isEmpty()) {
            throw target.place(Key.COLUMNS)
                    .mistake("a target needs at least one column. Leave columns out to write them all.");
        }
        return new TargetSpec(
                TableReader.output(target),
                otherwise ? null : target.expression(Key.WHEN),
                otherwise,
                StepReader.read(target),
                columns);
    }

    static OutputSpec rejects(Node node) {
        Section rejects = new Section(node, "rejects", List.of(Key.FILE, Key.FORMAT, Key.DELIMITER));
        if (!rejects.has(Key.FILE)) {
            throw rejects.place().mistake("rejects needs the key file.");
        }
        return TableReader.output(rejects);
    }
}
