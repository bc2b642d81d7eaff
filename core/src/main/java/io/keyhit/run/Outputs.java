package io.keyhit.run;

import io.keyhit.error.Messages;
import io.keyhit.flow.Operator;
import io.keyhit.job.Format;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.plan.setup.Destination;
import io.keyhit.plan.setup.Published;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Writers;
import io.keyhit.storage.Commit;
import io.keyhit.storage.CommitSequence;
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
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that one run writes. Nothing but a stream changes before it is published, and closing discards the rest. */
final class Outputs implements Writers, Published, AutoCloseable {
    private final Settings settings;
    private final Messages messages;
    private final Publication publication = new Publication();
    private final Transactions transactions;
    private final Scratch scratch;
    private final List<Output> outputs = new ArrayList<>();
    private final List<Output> rejects = new ArrayList<>();
    private final List<LoadPlan> loads = new ArrayList<>();
    private final List<LoadPlan> writeBacks = new ArrayList<>();
    private final boolean writesBack;
    private final boolean hasOtherTarget;

    // The thread that tells of a signal reads these while the run goes on.
    private final Map<Destination, Output> opened = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<LoadPlan, Commit> commitsOfLoads = Collections.synchronizedMap(new IdentityHashMap<>());

    Outputs(Job job, Settings settings, Messages messages) {
        this.settings = settings;
        this.messages = messages;
        this.scratch = new Scratch(settings.folders().temporary());
        this.transactions = new Transactions(settings.folders().temporary());
        if (job.lookups().stream()
                .anyMatch(lookup -> lookup.writesBack() && lookup.reference().isInDatabase())) {
            transactions.holdBack();
        }
        this.writesBack = job.lookups().stream().anyMatch(LookupSpec::writesBack);
        this.hasOtherTarget = job.targets().size() > 1;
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
        if (!(output instanceof StreamOutput)) {
            opened.put(destination, output);
            return FileTargets.open(output, columns, destination.style(), scratch);
        }
        // A write-back would use up the changes that the lost rows tell of.
        boolean goesOnWithout = path == null && !writesBack && (isRejects || hasOtherTarget);
        StreamTarget target = new StreamTarget(
                output,
                writesEachChunk(destination),
                goesOnWithout ? this::warnOfClosedOutput : null,
                stream -> FileTargets.open(stream, columns, destination.style(), scratch));
        opened.put(destination, target);
        return target;
    }

    private static boolean writesEachChunk(Destination destination) {
        Format format = destination.style().format();
        return Format.archiveOf(destination.name()) == null && format != Format.XLSX && format != Format.PARQUET;
    }

    private void warnOfClosedOutput() {
        messages.warning("the reader of standard output stopped early, so the run goes on without it.");
    }

    /** A reference is saved before the rows that hold its new keys, which a later run would otherwise give out again. */
    @Override
    public Output replace(String name, Path path) {
        outputs.add(publication.createAhead(name, path));
        return outputs.getLast();
    }

    @Override
    public Load open(LoadPlan plan) {
        loads.add(plan);
        return transactions.add(plan);
    }

    @Override
    public Load writeBack(LoadPlan plan) {
        writeBacks.add(plan);
        return transactions.addAhead(plan);
    }

    /** The run must have stopped reading its databases. */
    void publish(Runnable beforeCommit) {
        List<Commit> prepared = transactions.prepare();
        Set<Commit> inOrder = new LinkedHashSet<>();
        for (LoadPlan plan : writeBacks) {
            inOrder.add(transactions.commitOf(plan));
        }
        inOrder.addAll(prepared);
        for (LoadPlan plan : loads) {
            commitsOfLoads.put(plan, transactions.commitOf(plan));
        }
        beforeCommit.run();
        publication.publish(List.copyOf(inOrder), outputs);
    }

    @Override
    public long rowsOf(Destination destination, long reached) {
        Output output = opened.get(destination);
        if (output instanceof StreamTarget stream) {
            return stream.rowsWritten();
        }
        return output != null && commits().isInPlace(output) ? reached : 0;
    }

    @Override
    public boolean isCommitted(LoadPlan load) {
        Commit commit = commitsOfLoads.get(load);
        return commit != null && commits().isDone(commit);
    }

    /** Publishes the rejects file alone, and says whether there is one. */
    boolean publishRejects() {
        publication.publish(rejects);
        return !rejects.isEmpty();
    }

    boolean writesBack() {
        return writesBack;
    }

    CommitSequence commits() {
        return publication.commits();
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
