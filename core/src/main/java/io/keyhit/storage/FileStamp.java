package io.keyhit.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/**
 * What tells one state of a file from every later one, without reading it. Where there is one it takes the time of the
 * last change to the inode, which unlike that of the content cannot be set back.
 */
public record FileStamp(long size, Instant modified, Instant changed) {
    // Two changes within one tick of a file system's clock get the same time.
    private static final int FINE_TICK_MILLIS = 20;
    private static final int COARSE_TICK_MILLIS = 2000;

    public static FileStamp of(Path file) throws IOException {
        BasicFileAttributes basic = Files.readAttributes(file, BasicFileAttributes.class);
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        FileTime changed = unix ? (FileTime) Files.getAttribute(file, "unix:ctime") : basic.lastModifiedTime();
        return new FileStamp(basic.size(), basic.lastModifiedTime().toInstant(), changed.toInstant());
    }

    /** As {@link #of}, and returns only once a further change would give another stamp. */
    public static FileStamp settled(Path file) throws IOException {
        FileStamp stamp = of(file);
        long tick = stamp.changed.equals(Instant.ofEpochSecond(stamp.changed.getEpochSecond()))
                ? COARSE_TICK_MILLIS
                : FINE_TICK_MILLIS;
        Pause.millis(Math.max(0, Math.min(tick, stamp.changed.toEpochMilli() + tick - System.currentTimeMillis())));
        return stamp;
    }

    @Override
    public String toString() {
        return size + " " + modified.getEpochSecond() + "." + modified.getNano() + " " + changed.getEpochSecond() + "."
                + changed.getNano();
    }
}
