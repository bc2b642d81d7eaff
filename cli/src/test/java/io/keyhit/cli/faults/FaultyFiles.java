package io.keyhit.cli.faults;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;

/** The machine's files, with each operation on them noted and perhaps made to fail. */
final class FaultyFiles extends FileSystemProvider {
    private static final FileSystem MACHINE = FileSystems.getDefault();
    private static final FileSystemProvider REAL = MACHINE.provider();

    private final Operations operations;
    private final String reason;
    private final FileSystem system = new Names();

    FaultyFiles(Operations operations, String reason) {
        this.operations = operations;
        this.reason = reason;
    }

    /** The same file, as is every path that is made from this one. */
    Path wrap(Path real) {
        return (Path) Forwarding.of(
                real,
                (method, call) -> {
                    if (method.getName().equals("toRealPath")) {
                        attempt("resolve", real);
                    }
                    Object result = call.proceed();
                    return result instanceof Path path ? wrap(path) : result instanceof FileSystem ? system : result;
                },
                Path.class);
    }

    Operations operations() {
        return operations;
    }

    /** Gives the real path, unless the operation is to fail. */
    Path attempt(String operation, Path path) throws IOException {
        if (operations.fails(operation, String.valueOf(path.getFileName()).replaceAll("[0-9a-f]{8,}", "*"))) {
            throw new FileSystemException(path.toString(), null, reason);
        }
        return real(path);
    }

    private static Path real(Path path) {
        return (Path) Forwarding.unwrap(path);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        boolean creates =
                options.contains(StandardOpenOption.CREATE) || options.contains(StandardOpenOption.CREATE_NEW);
        return new FaultyChannel(
                this, path, REAL.newFileChannel(attempt(creates ? "create" : "open", path), options, attributes));
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        DirectoryStream<Path> entries = REAL.newDirectoryStream(attempt("list", folder), filter);
        operations.opened(entries);
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return StreamSupport.stream(entries.spliterator(), false)
                        .map(FaultyFiles.this::wrap)
                        .iterator();
            }

            @Override
            public void close() throws IOException {
                entries.close();
                operations.closed(entries);
            }
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        REAL.createDirectory(attempt("mkdir", folder), attributes);
    }

    @Override
    public void delete(Path path) throws IOException {
        REAL.delete(attempt("delete", path));
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        REAL.copy(real(source), attempt("create", target), options);
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        REAL.move(real(source), attempt("rename", target), options);
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        return wrap(REAL.readSymbolicLink(attempt("resolve", link)));
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return REAL.isSameFile(attempt("stat", one), real(other));
    }

    @Override
    public boolean isHidden(Path path) throws IOException {
        return REAL.isHidden(real(path));
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return REAL.getFileStore(attempt("stat", path));
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        REAL.checkAccess(attempt("stat", path), modes);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        return type.cast(Forwarding.of(
                REAL.getFileAttributeView(real(path), type, options),
                (method, call) -> {
                    if (method.getExceptionTypes().length > 0) {
                        attempt(method.getName(), path);
                    }
                    return call.proceed();
                },
                type));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return REAL.readAttributes(attempt("stat", path), type, options);
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        return REAL.readAttributes(attempt("stat", path), attributes, options);
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) throws IOException {
        REAL.setAttribute(attempt("setAttribute", path), attribute, value, options);
    }

    @Override
    public String getScheme() {
        return "faulty";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        return system;
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return system;
    }

    @Override
    public Path getPath(URI uri) {
        return wrap(REAL.getPath(uri));
    }

    private final class Names extends FileSystem {
        @Override
        public FileSystemProvider provider() {
            return FaultyFiles.this;
        }

        @Override
        public void close() {}

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isReadOnly() {
            return false;
        }

        @Override
        public String getSeparator() {
            return MACHINE.getSeparator();
        }

        @Override
        public Iterable<Path> getRootDirectories() {
            return MACHINE.getRootDirectories();
        }

        @Override
        public Iterable<FileStore> getFileStores() {
            return MACHINE.getFileStores();
        }

        @Override
        public Set<String> supportedFileAttributeViews() {
            return MACHINE.supportedFileAttributeViews();
        }

        @Override
        public Path getPath(String first, String... more) {
            return wrap(MACHINE.getPath(first, more));
        }

        @Override
        public PathMatcher getPathMatcher(String pattern) {
            return MACHINE.getPathMatcher(pattern);
        }

        @Override
        public UserPrincipalLookupService getUserPrincipalLookupService() {
            return MACHINE.getUserPrincipalLookupService();
        }

        @Override
        public WatchService newWatchService() throws IOException {
            return MACHINE.newWatchService();
        }
    }
}
