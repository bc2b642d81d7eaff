package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one front door: checks a job as it was written and makes a {@link Job} of it. */
public final class JobReader {
    static final List<Key> KEYS = Section.keys(
            Key.JOB_OPTIONS,
            Key.PARAMETERS,
            Key.CONNECTIONS,
            Key.SOURCE,
            Key.LOOKUPS,
            Key.STEPS,
            Key.TARGET,
            Key.TARGETS,
            Key.REJECTS,
            Key.EXPECT);

    enum OnBadRow {
        FAIL,
        REJECT
    }

    private JobReader() {}

    /** Reads a job file, which messages call {@code name}. */
    public static Job read(Path file, String name) {
        return read(parse(file, name), List.of(), directoryOf(file));
    }

    /** A job file as it is written, before any check. */
    public static Node parse(Path file, String name) {
        return parse(SmallTextFile.read(file, name, "job file"), name);
    }

    public static Node parse(String yaml, String name) {
        return YamlDocument.parse(name, yaml);
    }

    /** What the paths in a job file are relative to. */
    public static Path directoryOf(Path file) {
        Path directory = file.toAbsolutePath().getParent();
        return directory == null ? file : directory;
    }

    /** Reads a job whose {@code sharedTypes} apply to each table that has their column. */
    public static Job read(Node root, List<Node.Entry> sharedTypes, Path directory) {
        Section job = new Section(root, "the job", Part.JOB);
        Connections connections = new Connections(job);
        TableReader tables = new TableReader(sharedTypes, connections);
        TableSpec source = tables.read(new Section(job.get(Key.SOURCE), "the source", Part.SOURCE));
        boolean hasRejects = job.has(Key.REJECTS);
        List<LookupSpec> lookups = new ArrayList<>();
        for (Node.Entry entry : job.entries(Key.LOOKUPS)) {
            lookups.add(LookupReader.read(entry, tables, connections, hasRejects));
        }
        boolean rejectsBadRows = job.choice(Key.ON_BAD_ROW, OnBadRow.FAIL) == OnBadRow.REJECT;
        if (rejectsBadRows && !hasRejects) {
            throw needsRejects(job, Key.ON_BAD_ROW);
        }
        return new Job(
                directory,
                parameters(job, connections.secretVariables()),
                connections.all(),
                source,
                lookups,
                job.has(Key.STEPS) ? StepReader.read(job, tables) : everyLookup(lookups),
                new TargetReader(connections, tables).targets(job, writesBack(lookups)),
                hasRejects ? TargetReader.rejects(job.get(Key.REJECTS)) : null,
                expectations(job),
                rejectsBadRows,
                timeZone(job.text(Key.TIME_ZONE)));
    }

    static KeyhitException needsRejects(Section section, Key key) {
        return section.place(key)
                .mistake(key + " is reject, but rejected rows have nowhere to go. Name a file in rejects (--rejects).");
    }

    private static List<ParameterSpec> parameters(Section job, Set<String> secrets) {
        List<ParameterSpec> parameters = new ArrayList<>();
        for (Node.Entry entry : job.entries(Key.PARAMETERS)) {
            Text written = Values.name(entry.key(), "a parameter");
            Text name = new Text(ParameterFile.withoutDollars(written.value()), written.place());
            boolean secret = secrets.contains(Names.key(name.value()));
            if (entry.value() instanceof Node.Mapping) {
                Section parameter = secret
                        ? Section.secret(entry.value(), "parameter " + name, Part.PARAMETER)
                        : new Section(entry.value(), "parameter " + name, Part.PARAMETER);
                Text type = parameter.text(Key.TYPE);
                parameters.add(new ParameterSpec(
                        name,
                        type == null ? null : TypeSpec.parse(type),
                        parameter.text(Key.DEFAULT),
                        parameter.has(Key.DEFAULT) && Values.isQuoted(parameter.get(Key.DEFAULT)),
                        secret));
            } else {
                parameters.add(new ParameterSpec(
                        name, null, Values.optionalText(entry.value(), name), Values.isQuoted(entry.value()), secret));
            }
        }
        return parameters;
    }

    private static boolean writesBack(List<LookupSpec> lookups) {
        boolean any = false;
        for (LookupSpec lookup : lookups) {
            any |= lookup.writesBack();
        }
        return any;
    }

    private static List<StepSpec> everyLookup(List<LookupSpec> lookups) {
        List<StepSpec> steps = new ArrayList<>();
        for (LookupSpec lookup : lookups) {
            steps.add(new StepSpec.Lookup(lookup.name(), List.of(), null, null));
        }
        return steps;
    }

    private static Expectations expectations(Section job) {
        if (!job.has(Key.EXPECT)) {
            return new Expectations(0, false, null, null);
        }
        Section expect = new Section(job.get(Key.EXPECT), "expect", Part.EXPECT);
        return new Expectations(
                expect.count(Key.MIN_ROWS),
                expect.has(Key.MIN_ROWS) && expect.count(Key.MIN_ROWS) == 0,
                threshold(expect, Key.MAX_REJECTS),
                threshold(expect, Key.MAX_MISSES));
    }

    private static Expectations.@Nullable Threshold threshold(Section expect, Key key) {
        Text written = expect.text(key);
        return written == null ? null : Expectations.Threshold.parse(written, key);
    }

    private static @Nullable ZoneId timeZone(@Nullable Text name) {
        if (name == null) {
            return null;
        }
        try {
            return ZoneId.of(name.value().strip());
        } catch (DateTimeException e) {
            throw name.place()
                    .mistake("time_zone " + Wording.quote(name.value())
                            + " is not a known zone. Write it like Europe/Oslo, UTC or +02:00.");
        }
    }
}
