package io.keyhit.cli.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** An open file of {@link FaultyFiles}. A write may take only half of what it is given, as one to a disk that is filling up does. */
final class FaultyChannel extends FileChannel {
    private static final int LONGEST_WHOLE_WRITE = 64;

    private final FaultyFiles files;
    private final Path path;
    private final FileChannel real;
    private volatile boolean wroteHalf;

    FaultyChannel(FaultyFiles files, Path path, FileChannel real) {
        this.files = files;
        this.path = path;
        this.real = real;
        files.operations().opened(this);
    }

    private FileChannel to(String operation) throws IOException {
        files.attempt(operation, path);
        return real;
    }

    /** The first long write to a file is the one that is cut short. */
    private ByteBuffer part(ByteBuffer bytes) {
        if (wroteHalf || bytes.remaining() <= LONGEST_WHOLE_WRITE) {
            return bytes;
        }
        wroteHalf = true;
        ByteBuffer half = bytes.slice().limit(bytes.remaining() / 2);
        bytes.position(bytes.position() + half.limit());
        return half;
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
        return to("read").read(bytes);
    }

    @Override
    public int read(ByteBuffer bytes, long position) throws IOException {
        return to("read").read(bytes, position);
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) throws IOException {
        return to("read").read(buffers, offset, length);
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        return to("write").write(part(bytes));
    }

    @Override
    public int write(ByteBuffer bytes, long position) throws IOException {
        return to("write").write(part(bytes), position);
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) throws IOException {
        return to("write").write(buffers, offset, length);
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        real.position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return to("size").size();
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        to("truncate").truncate(size);
        return this;
    }

    @Override
    public void force(boolean metaData) throws IOException {
        // No test here outlasts the machine, so none needs to wait for the disk.
        files.attempt("sync", path);
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        return to("read").transferTo(position, count, target);
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) throws IOException {
        return to("write").transferFrom(source, position, count);
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
        return to("read").map(mode, position, size);
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return to("lock").lock(position, size, shared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return to("lock").tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        real.close();
        files.operations().closed(this);
        files.attempt("close", path);
    }
}
