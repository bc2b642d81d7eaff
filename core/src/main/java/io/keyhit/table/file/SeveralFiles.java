package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Type;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Several files as one table. A file is opened when the one before has given its last chunk. */
final class SeveralFiles implements Pass {
    /** A file, and the columns that it had when the job was planned. */
    private record Member(InputFile file, List<String> names, List<Type> types) {}

    /** What all passes share. */
    private record Survey(List<Member> members, Alignment alignment, long rows, boolean isRejects) {}

    /** A file that is being read, from the chunk {@code firstChunk} of the whole scan on. */
    private record Part(Pass rows, Chunks chunks, int[] positions, long firstChunk) {}

    /** A thread's lane, as the file that it last read sees it. */
    private static final class View {
        @Nullable
        Part part;

        @Nullable
        Lane lane;
    }

    private final Survey survey;
    private final Reading reading;
    private final Schema schema;
    private final Supplier<View> views = View::new;
    private final Turns numbering = new Turns();
    private final Deque<Part> open = new ArrayDeque<>();
    private volatile @Nullable Part current;
    private volatile int opened;
    private long rows;
    private long titles;
    private long blankLines;

    SeveralFiles(List<InputFile> files, Reading reading) {
        this.reading = reading;
        this.survey = survey(files, reading);
        List<String> names = survey.alignment().names();
        SampledRows head = new SampledRows(reading, this::again);
        List<Column> columns = new ArrayList<>();
        for (Type type : survey.alignment().types()) {
            columns.add(head.column(columns.size(), names.get(columns.size()), type));
        }
        this.schema = new Schema(columns);
    }

    private SeveralFiles(SeveralFiles other) {
        this.survey = other.survey;
        this.reading = other.reading;
        this.schema = other.schema;
    }

    private static Survey survey(List<InputFile> files, Reading reading) {
        List<Member> members = new ArrayList<>();
        Alignment alignment = new Alignment(reading.options().padShortRows());
        long rows = 0;
        boolean isRejects = false;
        for (InputFile file : files) {
            try (Pass table = file.open(reading)) {
                alignment.add(file.name(), table.schema());
                members.add(
                        new Member(file, table.schema().names(), table.schema().types()));
                rows = rows < 0 || table.estimatedRows() < 0 ? -1 : rows + table.estimatedRows();
                isRejects |= table.isRejects();
            }
        }
        return new Survey(members, alignment, rows, isRejects);
    }

    @Override
    public Pass again() {
        return new SeveralFiles(this);
    }

    @Override
    public Chunks scan() {
        return this::next;
    }

    private Chunks.@Nullable Chunk next(Lane lane) {
        while (current != null || opened < survey.members().size()) {
            Part part = current != null ? current : openNext(lane.chunk());
            Chunks.Chunk chunk = part.chunks().next(viewOf(part, lane));
            if (chunk != null) {
                return () -> align(part, chunk.decode(), lane);
            }
            current = null;
            if (part.firstChunk() == lane.chunk()) {
                release(part);
            }
        }
        return null;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread takes chunks at a time; others only watch the progress.
    private synchronized Part openNext(long firstChunk) {
        Member member = survey.members().get(opened++);
        Pass table = member.file().open(reading);
        if (!table.schema().names().equals(member.names())
                || !table.schema().types().equals(member.types())) {
            table.close();
            throw member.file().changed();
        }
        Part part = new Part(
                table, table.scanOrClose(), survey.alignment().positionsIn(table.name(), table.schema()), firstChunk);
        open.add(part);
        current = part;
        return part;
    }

    private Lane viewOf(Part part, Lane lane) {
        View view = lane.local(views);
        if (view.lane == null || !part.equals(view.part)) {
            view.part = part;
            view.lane = lane.from(part.firstChunk());
        }
        return view.lane;
    }

    private Batch align(Part part, Batch read, Lane lane) {
        numbering.await(lane);
        long firstRow = rows + 1;
        rows += read.size();
        releaseBefore(part);
        numbering.pass(lane);
        Origin origin = read.origin();
        Batch batch = new Batch(
                survey.alignment().apply(part.positions(), read.columns(), read.rows()),
                read.rows(),
                origin.aligned(survey.alignment().apply(part.positions(), origin.columns(), read.rows()), firstRow),
                true);
        for (int row = 0; read.hasErrors() && row < read.size(); row++) {
            RowError error = read.error(row);
            if (error != null) {
                batch.fail(row, error);
            }
        }
        return batch;
    }

    /** Closes the earlier files, whose chunks have all been decoded by the time that a later one has its turn. */
    private synchronized void releaseBefore(Part part) {
        while (!open.isEmpty() && open.getFirst().firstChunk() < part.firstChunk()) {
            release(open.getFirst());
        }
    }

    private synchronized void release(Part part) {
        open.remove(part);
        titles += part.rows().titles();
        blankLines += part.rows().blankLines();
        part.rows().close();
    }

    @Override
    public String name() {
        return survey.members().get(0).file().name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        return survey.rows();
    }

    @Override
    public boolean isRejects() {
        return survey.isRejects();
    }

    @Override
    public double progress() {
        Part part = current;
        return (part == null ? opened : opened - 1 + Math.max(0, part.rows().progress()))
                / survey.members().size();
    }

    @Override
    public synchronized long titles() {
        return titles + open.stream().mapToLong(part -> part.rows().titles()).sum();
    }

    @Override
    public synchronized long blankLines() {
        return blankLines
                + open.stream().mapToLong(part -> part.rows().blankLines()).sum();
    }

    @Override
    public synchronized void close() {
        List.copyOf(open).forEach(this::release);
    }
}
