package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** A file that is written under a hidden name beside its own, and takes its place in one step. */
final class PendingFile implements Output {
    private final String name;
    private final Path destination;
    private final Path temporary;
    private final FileChannel channel;

    PendingFile(String name, Path destination) throws IOException {
        this.name = name;
        this.destination = destination;
        this.temporary = destination.resolveSibling(
                ".keyhit-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        // The new content is never readable by more people than the old was.
        this.channel = replacesPosixFile()
                ? FileChannel.open(
                        temporary,
                        options,
                        PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(destination)))
                : FileChannel.open(temporary, options);
    }

    private boolean replacesPosixFile() {
        return Files.exists(destination)
                && Files.getFileAttributeView(destination, PosixFileAttributeView.class) != null;
    }

    @Override
    public String name() {
        return name;
    }

    Path temporary() {
        return temporary;
    }

    @Override
    public void write(byte[] bytes, int length) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
        try {
            while (buffer.hasRemaining()) {
                channel.write(buffer);
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + name, e);
        }
    }

    /** Puts the content on the disk, so that a power cut after {@link #publish} cannot leave a short file. */
    void prepare() {
        try (channel) {
            channel.force(false);
            if (replacesPosixFile()) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(destination));
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + name, e);
        }
    }

    void publish() {
        try {
            Files.move(temporary, destination, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw KeyhitException.machine("cannot replace " + name, e);
        }
    }

    void discard() throws IOException {
        try (channel) {
            Files.deleteIfExists(temporary);
        }
    }
}
