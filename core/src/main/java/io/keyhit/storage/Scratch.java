package io.keyhit.storage;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The temporary files of one run. Closing it removes those that are still open. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Set<TemporaryFile> open = ConcurrentHashMap.newKeySet();

    public Scratch(Path folder) {
        this.folder = folder;
    }

    public TemporaryFile newFile() {
        TemporaryFile file = new TemporaryFile(folder, open::remove);
        open.add(file);
        return file;
    }

    public SpillFile newSpill(int series, int blockBytes) {
        return new SpillFile(newFile(), series, blockBytes);
    }

    @Override
    public void close() {
        for (TemporaryFile file : open) {
            file.close();
        }
    }
}
