package io.keyhit.storage;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Set;

/** A file that is written under a hidden name beside its own, and takes its place in one step. */
final class PendingFile implements Output {
    private final String name;
    private final Path destination;
    private Path temporary;
    private FileChannel channel;

    PendingFile(String name, Path destination) throws IOException {
        this.name = name;
        this.destination = destination;
        requireWritable();
        Leftovers.removeFrom(requireNonNull(destination.getParent()));
        this.temporary = destination.resolveSibling(Leftovers.newName());
        this.channel = create();
        try {
            while (!Leftovers.claim(temporary, channel)) {
                discard();
                temporary = destination.resolveSibling(Leftovers.newName());
                channel = create();
            }
        } catch (RuntimeException | Error e) {
            discard();
            throw e;
        }
    }

    private void requireWritable() throws IOException {
        if (AccessRights.isReadOnly(destination)) {
            throw KeyhitException.job(AccessRights.readOnly(name));
        }
    }

    private FileChannel create() throws IOException {
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            // What replaces a file is its owner's alone until it gets that file's rights.
            return AccessRights.of(destination) != null
                    ? FileChannel.open(temporary, options, AccessRights.initial(temporary, "rw-------"))
                    : FileChannel.open(temporary, options);
        } catch (IOException e) {
            Leftovers.release(temporary);
            throw e;
        }
    }

    @Override
    public String name() {
        return name;
    }

    /** Keeps a finished file that cannot take its place, under a name that no later run removes, and returns that. */
    Path keep() {
        Path kept = temporary.resolveSibling(temporary.getFileName().toString().replace(".tmp", ".kept"));
        try {
            return Files.move(temporary, kept);
        } catch (IOException e) {
            return temporary;
        } finally {
            close();
        }
    }

    private void close() {
        org.apache.commons.io.IOUtils.closeQuietly(channel);
        Leftovers.release(temporary);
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
        try {
            // It may have been made read-only during the run.
            requireWritable();
            PosixFileAttributes old = AccessRights.of(destination);
            if (old != null) {
                AccessRights.inherit(temporary, old);
            }
            channel.force(true);
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + name, e);
        }
    }

    void publish() {
        try {
            FolderEntries.replace(temporary, destination);
            close();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot replace " + name, e);
        }
    }

    void discard() throws IOException {
        try {
            Files.deleteIfExists(temporary);
        } finally {
            close();
        }
    }
}
