package io.keyhit.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The temporary files of one run. Closing it removes those that are still open. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final List<Runnable> closers = new CopyOnWriteArrayList<>();

    public Scratch(Path folder) {
        this.folder = folder;
    }

    public TemporaryFile newFile() {
        TemporaryFile file = new TemporaryFile(folder);
        closers.add(file::close);
        return file;
    }

    public SpillFile newSpill(int series, int blockBytes) {
        SpillFile file = new SpillFile(folder, series, blockBytes);
        closers.add(file::close);
        return file;
    }

    @Override
    public void close() {
        for (Runnable closer : closers) {
            closer.run();
        }
    }
}
