package io.keyhit.run;

import io.keyhit.flow.Operator;
import io.keyhit.job.Job;
import io.keyhit.plan.setup.Destination;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Writers;
import io.keyhit.storage.Commit;
import io.keyhit.storage.Output;
import io.keyhit.storage.Publication;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.StreamOutput;
import io.keyhit.table.file.FileTargets;
import io.keyhit.table.jdbc.load.Load;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.table.jdbc.load.Transactions;
import io.keyhit.value.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that one run writes. Nothing but a stream changes before it is published, and closing discards the rest. */
final class Outputs implements Writers, AutoCloseable {
    private final Settings settings;
    private final Publication publication = new Publication();
    private final Transactions transactions;
    private final Scratch scratch;
    private final List<Output> outputs = new ArrayList<>();
    private final List<Output> rejects = new ArrayList<>();

    Outputs(Job job, Settings settings) {
        this.settings = settings;
        this.scratch = new Scratch(settings.folders().temporary());
        this.transactions = new Transactions(settings.folders().temporary());
        if (job.lookups().stream()
                .anyMatch(lookup -> lookup.writesBack() && lookup.reference().isInDatabase())) {
            transactions.holdBack();
        }
    }

    @Override
    public Operator open(Destination destination, Schema columns, boolean isRejects) {
        Path path = destination.path();
        Output output = path == null
                ? new StreamOutput(destination.name(), settings.standardOutput())
                : publication.create(destination.name(), path);
        outputs.add(output);
        if (isRejects) {
            rejects.add(output);
        }
        return FileTargets.open(output, columns, destination.style(), scratch);
    }

    @Override
    public Output replace(String name, Path path) {
        outputs.add(publication.create(name, path));
        return outputs.get(outputs.size() - 1);
    }

    @Override
    public Load open(LoadPlan plan) {
        return transactions.add(plan);
    }

    @Override
    public Load writeBack(LoadPlan plan) {
        return transactions.addAhead(plan);
    }

    /** The run must have stopped reading its databases. */
    void publish(Runnable beforeCommit) {
        List<Commit> commits = transactions.prepare();
        beforeCommit.run();
        publication.publish(commits, outputs);
    }

    /** Publishes the rejects file alone, and says whether there is one. */
    boolean publishRejects() {
        publication.publish(rejects);
        return !rejects.isEmpty();
    }

    boolean hasBegunToPublish() {
        return publication.hasBegun();
    }

    /** Whether anything waits to be published. */
    boolean holdsBack() {
        return !transactions.isEmpty() || outputs.stream().anyMatch(output -> !(output instanceof StreamOutput));
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        // This waits for a commit that is under way, and lets no other begin.
        publication.close();
        transactions.close();
        scratch.close();
    }
}
