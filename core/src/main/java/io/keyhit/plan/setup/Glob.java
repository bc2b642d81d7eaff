package io.keyhit.plan.setup;

import io.keyhit.storage.Publication;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pattern for files: a folder, and a glob for the paths below it. */
final class Glob {
    private static final String WILDCARDS = "*?[{";

    /** The folder as the pattern spells it. */
    private final String prefix;

    private final Path folder;
    private final PathMatcher matcher;
    private final int depth;
    private final boolean takesHidden;

    private Glob(String prefix, Path folder, String pattern) {
        this.prefix = prefix;
        this.folder = folder;
        // As in a shell, **/ stands for no folder too. Braces cannot be nested.
        String glob = pattern.contains("{") ? pattern : pattern.replace("**/", "{,**/}");
        this.matcher = folder.getFileSystem().getPathMatcher("glob:" + glob);
        this.depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        this.takesHidden = isHidden(pattern);
    }

    /** Null if the name is that of a file, or is no pattern. */
    static @Nullable Glob of(String name, Path directory) {
        if (firstWildcard(name, 0) < 0 || inside(directory, name).exists()) {
            return null;
        }
        String path = name.replace(File.separatorChar, '/');
        // A folder, too, is taken literally if it is there.
        int start = 0;
        for (int end = path.indexOf('/') + 1; end > 0; end = path.indexOf('/', end) + 1) {
            if (firstWildcard(path.substring(0, end), start) >= 0
                    && !inside(directory, path.substring(0, end)).exists()) {
                break;
            }
            start = end;
        }
        try {
            String prefix = name.substring(0, start);
            return firstWildcard(path, start) < 0
                    ? null
                    : new Glob(prefix, directory.resolve(prefix), path.substring(start));
        } catch (PatternSyntaxException | java.nio.file.InvalidPathException e) {
            return null;
        }
    }

    /** Unlike a path, this may hold wildcards on any system. */
    private static File inside(Path directory, String name) {
        return new File(name).isAbsolute()
                ? new File(name)
                : new File(directory.toAbsolutePath().toFile(), name);
    }

    private static int firstWildcard(String name, int from) {
        for (int at = from; at < name.length(); at++) {
            if (WILDCARDS.indexOf(name.charAt(at)) >= 0) {
                return at;
            }
        }
        return -1;
    }

    /** Unfinished files start with a dot, and the locks of open workbooks with {@code ~$}. */
    private static boolean isHidden(String path) {
        return ("/" + path).contains("/.") || ("/" + path).contains("/~$");
    }

    private boolean matches(Path relative) {
        return matcher.matches(relative)
                && (takesHidden || !isHidden(relative.toString().replace(File.separatorChar, '/')));
    }

    /** The names of its files, spelled as the pattern is, in the order of their code points. */
    List<String> names() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.find(
                folder,
                depth,
                (path, state) -> !state.isDirectory() && matches(folder.relativize(path)),
                FileVisitOption.FOLLOW_LINKS)) {
            return paths.map(path -> prefix + folder.relativize(path))
                    .sorted(Comparator.comparing(
                            name -> name.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned))
                    .toList();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /** Whether it would take a file that was written at that path. */
    boolean wouldRead(Path file) throws IOException {
        Path written = Publication.destination(file);
        return Files.isDirectory(folder)
                && written.startsWith(folder.toRealPath())
                && matches(folder.toRealPath().relativize(written));
    }
}
