package io.keyhit.flow;

/** A scan that goes on only when it is asked to, a chunk at a time. One thread asks at a time. */
public final class Cursor {
    private final Chunks chunks;
    private final Operator operator;
    private final Lane lane;
    private long taken;
    private boolean ended;

    public Cursor(Chunks chunks, Operator operator) {
        this.chunks = chunks;
        this.operator = operator;
        this.lane = new Lane(new Scan(chunks, operator));
    }

    /** Pushes the next chunk, and says whether there was one. The batches of the one before are then no longer valid. */
    public boolean advance() {
        lane.take(taken++);
        Chunks.Chunk chunk = ended ? null : chunks.next(lane);
        ended = chunk == null;
        if (chunk != null) {
            operator.push(chunk.decode(), lane);
        }
        return !ended;
    }
}
