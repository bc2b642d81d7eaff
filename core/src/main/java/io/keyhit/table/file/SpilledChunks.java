package io.keyhit.table.file;

import io.keyhit.storage.Scratch;
import io.keyhit.storage.TemporaryFile;
import java.util.ArrayDeque;
import java.util.Queue;

/** Chunks that were read ahead to sample a table, and wait in a temporary file for its scan. */
final class SpilledChunks implements AutoCloseable {
    private record Stored(long position, int length, boolean isOverlong) {}

    private final TemporaryFile file;
    private final Queue<Stored> waiting = new ArrayDeque<>();

    SpilledChunks(Scratch scratch) {
        this.file = scratch.newFile();
    }

    /** Adds a chunk that has not been tokenized yet, since tokenizing changes its bytes. */
    void add(RawChunk chunk) {
        waiting.add(new Stored(file.append(chunk.bytes(), 0, chunk.length()), chunk.length(), chunk.isOverlong()));
    }

    /** Fills a chunk with the next one, and says whether there was any. */
    boolean moveNextTo(RawChunk chunk) {
        Stored next = waiting.poll();
        if (next != null) {
            file.read(next.position(), chunk.resize(next.length(), next.isOverlong()), next.length());
        }
        return next != null;
    }

    @Override
    public void close() {
        file.close();
    }
}
