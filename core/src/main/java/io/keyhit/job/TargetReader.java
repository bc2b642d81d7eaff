package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.job.LoadSpec.Mode;
import java.util.ArrayList;
import java.util.List;

/** Reads a job's targets and its rejects file. */
final class TargetReader {
    private static final List<Key> TABLE_KEYS = List.of(Key.TABLE, Key.MODE, Key.WHERE, Key.KEYS, Key.ON_MISSING);

    enum OnMissing {
        FAIL,
        SKIP
    }

    private final Connections connections;

    private final TableReader tables;

    TargetReader(Connections connections, TableReader tables) {
        this.tables = tables;
        this.connections = connections;
    }

    static List<Key> keys() {
        List<Key> keys = Section.keys(TableReader.OUTPUT_KEYS, Key.WHEN, Key.STEPS, Key.COLUMNS, Key.CONNECTION);
        keys.addAll(TABLE_KEYS);
        return keys;
    }

    /** A job without a target writes to standard output, unless it {@code writesBack}. */
    List<TargetSpec> targets(Section job, boolean writesBack) {
        if (job.has(Key.TARGET) && job.has(Key.TARGETS)) {
            throw job.place(Key.TARGETS).mistake("the job has both target and targets. List them all under targets.");
        }
        List<TargetSpec> targets = new ArrayList<>();
        for (Node node : job.items(job.has(Key.TARGET) ? Key.TARGET : Key.TARGETS)) {
            targets.add(target(node));
        }
        return targets.isEmpty() && !writesBack ? List.of(target(new Node.Mapping(List.of(), job.place()))) : targets;
    }

    private TargetSpec target(Node node) {
        Section target = new Section(node, "a target", Part.TARGET);
        Text when = target.text(Key.WHEN);
        boolean otherwise = when != null && Names.same(when.value(), "otherwise");
        List<Text> columns = target.names(Key.COLUMNS);
        if (columns != null && columns.isEmpty()) {
            throw target.place(Key.COLUMNS)
                    .mistake("a target needs at least one column. Leave columns out to write them all.");
        }
        return new TargetSpec(
                target.has(Key.CONNECTION) ? table(target) : file(target),
                otherwise ? null : target.expression(Key.WHEN),
                otherwise,
                StepReader.read(target, tables),
                columns);
    }

    private static TargetLocation file(Section target) {
        target.refuse(
                TABLE_KEYS,
                "is for a database, and needs connection beside it, which names one of the job's connections.");
        return target.has(Key.FILE) && target.get(Key.FILE) instanceof Node.Supplied supplied
                ? (TargetLocation) supplied.value()
                : TableReader.output(target);
    }

    private LoadSpec table(Section target) {
        target.refuse(TableReader.OUTPUT_KEYS, "is for a file, but the target has a connection. Keep one of them.");
        Mode mode = target.choice(Key.MODE, Mode.APPEND);
        if (mode != Mode.REPLACE) {
            target.refuse(
                    List.of(Key.WHERE), "is for mode: replace. To choose the rows that a target takes, use when.");
        }
        if (mode != Mode.UPDATE && mode != Mode.DELETE) {
            target.refuse(List.of(Key.ON_MISSING), "is for the modes update and delete.");
        }
        List<Text> keys = target.namesOrNone(Key.KEYS);
        if (!mode.goesByKeys()) {
            target.refuse(List.of(Key.KEYS), "is for the modes update, upsert and delete. Name one in mode.");
        } else if (keys.isEmpty()) {
            throw target.place(Key.MODE).mistake("this mode needs keys, the columns by which it finds a row.");
        }
        OnMissing onMissing = target.choice(Key.ON_MISSING, mode == Mode.UPDATE ? OnMissing.FAIL : OnMissing.SKIP);
        return new LoadSpec(
                connections.namedBy(target),
                Values.name(target.get(Key.TABLE), Key.TABLE),
                mode,
                target.text(Key.WHERE),
                keys,
                onMissing == OnMissing.FAIL);
    }

    static OutputSpec rejects(Node node) {
        Section rejects = new Section(node, "rejects", Part.REJECTS);
        if (!rejects.has(Key.FILE)) {
            throw rejects.place().mistake("rejects needs the key file.");
        }
        return TableReader.output(rejects);
    }
}
