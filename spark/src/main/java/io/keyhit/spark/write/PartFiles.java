package io.keyhit.spark.write;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.Format;
import io.keyhit.job.Job;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.job.OutputSpec;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.spark.run.Outlet;
import io.keyhit.spark.table.SharedFolder;
import io.keyhit.spark.table.Storage;
import io.keyhit.spark.table.Written;
import io.keyhit.storage.Output;
import io.keyhit.table.file.FileTargets;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Has each task write its rows of the outputs other than Parquet, with Keyhit's own writers. A task's results name its files. */
record PartFiles(Map<Integer, Spec> outputs) implements Outlet.Opener<String> {
    /** How one output is written, and into which folder. */
    record Spec(String name, SharedFolder folder, Node written) implements Serializable {
        /** A part is named so that it is read in the format that it was written in. */
        String extension() {
            OutputStyle style = style();
            String format =
                    style.format() == Format.FIXED ? ".txt" : Format.hasTabs(name) ? ".tsv" : "." + style.format();
            return format + Objects.toString(Format.archiveOf(name), "");
        }

        OutputStyle style() {
            Node layout = Written.keeping(written, key -> Written.isAmong(key, Key.FILE_OPTIONS));
            Node source = Written.with(new Node.Mapping(List.of(), written.place()), Key.FILE, "-");
            Job job = Written.jobOf(source, Written.with(layout, Key.FILE, name));
            return OutputStyle.of((OutputSpec) job.targets().get(0).location(), name);
        }
    }

    /** A file that an attempt at a task has finished, and its name once it is accepted. */
    record Finished(int output, String attempt, String part) {
        static Finished parse(String result) {
            String[] parts = result.split("/", -1);
            return new Finished(Integer.parseInt(parts[0]), parts[1], parts[1].substring(parts[1].indexOf("part-")));
        }
    }

    @Override
    public Outlet open(OpenJob job, Consumer<String> out) {
        List<Runnable> endings = new ArrayList<>();
        return new Outlet() {
            @Override
            public Consumer<Batch> receiver(int output, Schema columns) {
                Spec spec = outputs.get(output);
                if (spec == null) {
                    return batch -> {};
                }
                spec.folder().requireVisible();
                PartFile file = new PartFile(spec, columns);
                endings.add(() -> file.finish().ifPresent(name -> out.accept(output + "/" + name)));
                return file::add;
            }

            @Override
            public void finish() {
                endings.forEach(Runnable::run);
            }
        };
    }

    /** It is made when its first row comes. The first partition has one in any case. */
    private static final class PartFile implements Output {
        private final Spec spec;

        private final String attempt;
        private final OpenJob.Channel writer;
        private @Nullable OutputStream stream;
        private boolean hasRows;

        PartFile(Spec spec, Schema columns) {
            TaskContext task = TaskContext.get();
            this.spec = spec;

            this.attempt = String.format(
                    Locale.ROOT, "%d-part-%05d%s", task.taskAttemptId(), task.partitionId(), spec.extension());
            this.writer = new OpenJob.Channel(FileTargets.open(this, columns, spec.style(), Storage.scratch()));
            Tasks.atEnd(() -> IOUtils.closeQuietly(stream));
        }

        void add(Batch batch) {
            if (!batch.rows().isEmpty()) {
                hasRows = true;
                writer.push(new Batch(batch.columns(), batch.rows(), batch.origin(), true));
            }
        }

        Optional<String> finish() {
            if (!hasRows && TaskContext.getPartitionId() > 0) {
                return Optional.empty();
            }
            writer.finish();
            try {
                stream().close();
                stream = null;
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write " + name(), e);
            }
            return Optional.of(attempt);
        }

        private OutputStream stream() throws IOException {
            if (stream == null) {
                stream = spec.folder().storage().create(new Path(spec.folder().path(), attempt));
            }
            return stream;
        }

        @Override
        public String name() {
            return spec.name();
        }

        @Override
        public void write(byte[] bytes, int length) {
            try {
                stream().write(bytes, 0, length);
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write " + name(), e);
            }
        }
    }
}
