package io.keyhit.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;

/**
 * What tells one state of a file from every later one, without reading it. Where there is one it takes the time of the
 * last change to the inode, which unlike that of the content cannot be set back.
 *
 * @param realPath what tells the file from another that a link comes to name
 * @param inode what tells it from another that a rename puts in its place; without inodes, the time of its creation. The
 *     device is left out, since its number may change when it is mounted again
 */
public record FileStamp(Path realPath, String inode, long size, Instant modified, Instant changed) {
    // Two changes within one tick of a file system's clock get the same time.
    private static final int FINE_TICK_MILLIS = 20;
    private static final int COARSE_TICK_MILLIS = 2000;

    public static FileStamp of(Path file) throws IOException {
        BasicFileAttributes basic = Files.readAttributes(file, BasicFileAttributes.class);
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> more = unix ? Files.readAttributes(file, "unix:ino,ctime") : Map.of();
        FileTime changed = (FileTime) more.getOrDefault("ctime", basic.lastModifiedTime());
        String inode = more.getOrDefault("ino", basic.creationTime()).toString();
        return new FileStamp(
                realPathOf(file), inode, basic.size(), basic.lastModifiedTime().toInstant(), changed.toInstant());
    }

    public static Path realPathOf(Path file) throws IOException {
        try {
            return file.toRealPath();
        } catch (NoSuchFileException e) {
            // A descriptor such as /dev/stdin may stand for a file that has been removed, as a here-document does.
            return file.toAbsolutePath();
        }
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
        return realPath + " " + inode + " " + size + " " + modified.getEpochSecond() + "." + modified.getNano() + " "
                + changed.getEpochSecond() + "." + changed.getNano();
    }
}
