package io.keyhit.plan.keep;

import static java.util.Objects.requireNonNull;

import io.keyhit.dynamic.Changes;
import io.keyhit.dynamic.FileRewrite;
import io.keyhit.error.Place;
import io.keyhit.flow.Workers;
import io.keyhit.job.Location;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.DynamicPlan;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.JobFiles;
import io.keyhit.plan.setup.Writers;
import io.keyhit.storage.Output;
import io.keyhit.table.file.FileTable;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes a reference file anew: every row and column that it has, in its own layout, with the changes made. */
final class FileWriteBack implements WriteBack {
    private final FileTable file;
    private final Set<Integer> changeable;
    private final Workers workers;
    private final NewRows newRows;

    FileWriteBack(Reference reference, FileTable file, DynamicPlan dynamic, Context context) {
        this.file = file;
        this.changeable = dynamic.roles().changeable();
        this.workers = context.workers();
        this.newRows = new NewRows(reference, dynamic);
        Place place = dynamic.columns().spec().place();
        String obstacle = file.obstacleToRewriting();
        if (obstacle != null) {
            throw place.mistake("write_back needs a file of delimited text, which it writes anew, and " + file.name()
                    + " " + obstacle + ".");
        }
        if (((Location.File) reference.spec().reference().location()).options().quote() != '"') {
            throw place.mistake(
                    "write_back writes fields in double quotes where they need any, so the file's quote cannot be another.");
        }
        JobFiles.requireWritable(file.name(), requireNonNull(file.path()), place);
        int width = reference.schema().size();
        // The row's number, and for history all columns, since a new version is a copy.
        IntStream.rangeClosed(dynamic.roles().history() == null ? width : 0, width)
                .forEach(reference.stored()::keep);
    }

    @Override
    public void write(Changes changes, Writers writers) {
        newRows.requireFilter(changes.addedAndCopied());
        Output output = writers.replace(file.name(), requireNonNull(file.path()));
        workers.scan(new FileRewrite(file.scan(), file.schema().size(), changes, changeable), file.rewriter(output));
    }

    @Override
    public void beforeCommit() {
        file.requireUnchanged();
    }

    @Override
    public void published() {
        file.accept();
    }
}
