package io.keyhit.spark.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.Format;
import io.keyhit.job.Job;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.Node;
import io.keyhit.job.OutputSpec;
import io.keyhit.job.TargetSpec;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.RunStats;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.spark.run.Deployment;
import io.keyhit.spark.run.Outlet;
import io.keyhit.spark.table.JobTables;
import io.keyhit.spark.table.SharedFolder;
import io.keyhit.spark.table.Written;
import io.keyhit.table.file.FileTargets;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a job from its files to its files. Nothing is published until every row has been written. */
public final class WholeJob {
    private static final Logger LOGGER = LoggerFactory.getLogger("io.keyhit");

    private final Node.Mapping written;
    private final Job job;
    private final List<Path> ownFiles;
    private final Messages messages;
    private final Map<Integer, OutputFolder> folders = new LinkedHashMap<>();
    private final Map<Integer, PartFiles.Spec> ownWriters = new HashMap<>();
    private final List<OutputFolder> published = new ArrayList<>();
    private @Nullable Deployment deployment;

    /** @param ownFiles those that the job and its parameters were read from */
    public WholeJob(Node.Mapping written, Path directory, List<Path> ownFiles, Messages messages) {
        this.ownFiles = ownFiles;
        this.written = written;
        this.job = JobReader.read(written, List.of(), directory);
        this.messages = messages;
    }

    public void run(SparkSession spark, Settings settings) {
        List<OutputSpec> targets = job.targets().stream().map(this::fileOf).toList();
        try (Deployment deployed = new Deployment(spark, written, job, settings, messages)) {
            deployment = deployed;
            for (Path file : ownFiles) {
                deployed.tables().protect(file);
            }
            List<Node> nodes = Written.items(
                    Written.get(written, Written.get(written, Key.TARGET) == null ? Key.TARGETS : Key.TARGET));
            for (int i = 0; i < targets.size(); i++) {
                prepare(deployed, i, targets.get(i), nodes.get(i));
            }
            if (job.rejects() != null) {
                prepare(deployed, Outlet.REJECTS, job.rejects(), requireNonNull(Written.get(written, Key.REJECTS)));
            }
            write(deployed);
            deployed.warnings().forEach(messages::warning);
            String unmet = deployed.stats().unmet(job.expect());
            if (unmet != null) {
                OutputFolder rejects = folders.get(Outlet.REJECTS);
                publish(rejects == null ? List.of() : List.of(rejects));
                throw KeyhitException.data(
                        unmet + (rejects == null ? " No file was written." : " Only the rejects file was written."));
            }
            publish(List.copyOf(folders.values()));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write the job's files", e);
        } finally {
            folders.values().forEach(WholeJob::discard);
        }
    }

    /** The figures so far, in which only the rows of published targets count as written. */
    public RunStats stats() {
        RunStats stats = deployment == null ? RunStats.none(0) : deployment.stats();
        long rows = 0;
        for (int target = 0; target < stats.rowsByTarget().size(); target++) {
            rows += published.contains(folders.get(target))
                    ? stats.rowsByTarget().get(target)
                    : 0;
        }
        return stats.withRowsWritten(rows);
    }

    private OutputSpec fileOf(TargetSpec target) {
        if (target.location() instanceof OutputSpec output) {
            return requireFile(output);
        }
        Place place = target.location() instanceof LoadSpec load ? load.table().place() : written.place();
        throw place.mistake(
                "on Spark, a target is a file. Each task would change a table or a program on its own, and might be repeated,"
                        + " so the run could not be all or nothing. Write files and load them with keyhit run, or take the rows as a DataFrame.");
    }

    private static OutputSpec requireFile(OutputSpec output) {
        if (output.file() == null) {
            throw output.place()
                    .mistake("on Spark, many tasks write the rows, so they cannot go to standard output. Name a file.");
        }
        return output;
    }

    private void prepare(Deployment deployed, int output, OutputSpec spec, Node node) throws IOException {
        JobTables tables = deployed.tables();
        String name = tables.expand(requireNonNull(requireFile(spec).file()));
        OutputFolder folder = new OutputFolder(name, tables.storage().resolve(job.directory(), name), tables.storage());
        folder.check(tables.inputs(), List.copyOf(folders.values()), spec.place());
        folders.put(output, folder);
        OutputStyle style = OutputStyle.of(spec, name);
        String misnamed = OutputStyle.misnamed(spec, name);
        if (misnamed != null) {
            messages.warning(misnamed);
        }
        FileTargets.requireReadableWidth(name, new Schema(deployed.columns(output)));
        if (style.format() == Format.PARQUET) {
            return;
        }
        if (job.rejectsBadRows()
                && output != Outlet.REJECTS
                && (!style.encoding().contains(UTF_8) || style.format() == Format.FIXED)) {
            throw spec.place()
                    .mistake(
                            "on Spark, a value that the encoding or the widths of " + name
                                    + " cannot hold stops the run, and cannot be rejected. Write CSV in UTF-8, or remove on_bad_row.");
        }
        // Values become text, which not all of Spark's can.
        deployed.columns(output).forEach(Column::use);
        ownWriters.put(output, new PartFiles.Spec(name, folder.open(), node));
    }

    /** Each Parquet output is written in a pass of its own, and all others in one. */
    private void write(Deployment deployed) throws IOException {
        if (folders.size() - ownWriters.size() + (ownWriters.isEmpty() ? 0 : 1) > 1) {
            deployed.source().holdRows();
        }
        if (!ownWriters.isEmpty()) {
            JavaRDD<String> files = deployed.rows(new PartFiles(ownWriters));
            for (String result : Tasks.await(files::collect)) {
                PartFiles.Finished file = PartFiles.Finished.parse(result);
                requireNonNull(folders.get(file.output())).accept(file.attempt(), file.part());
            }
        }
        for (Map.Entry<Integer, OutputFolder> output : folders.entrySet()) {
            if (!ownWriters.containsKey(output.getKey())) {
                SharedFolder shared = output.getValue().open();
                Tasks.await(() -> {
                    deployed.frame(output.getKey(), shared)
                            .write()
                            .parquet(output.getValue().ready().toString());
                    return shared;
                });
            }
        }
    }

    private void publish(List<OutputFolder> ready) {
        for (int done = 0; done < ready.size(); done++) {
            try {
                ready.get(done).publish();
                published.add(ready.get(done));
            } catch (IOException e) {
                KeyhitException failure = KeyhitException.machine(
                        "cannot write " + ready.get(done).name(), e);
                if (done == 0) {
                    throw failure;
                }
                List<String> names = published.stream().map(OutputFolder::name).toList();
                List<String> kept =
                        ready.stream().skip(done).map(OutputFolder::keep).toList();
                throw new KeyhitException(
                        KeyhitException.Owner.PARTLY_PUBLISHED,
                        failure.getMessage() + "\n  These are written: " + Wording.list(names)
                                + ".\n  These are finished and kept: " + Wording.list(kept) + ".",
                        e);
            }
        }
    }

    private static void discard(OutputFolder folder) {
        try {
            folder.discard();
        } catch (IOException e) {
            LOGGER.warn("cannot remove the hidden folder beside {}: {}", folder.name(), KeyhitException.reason(e));
        }
    }
}
