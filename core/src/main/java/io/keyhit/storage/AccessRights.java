package io.keyhit.storage;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may read and write the files that Keyhit makes, on file systems that have POSIX permissions. */
public final class AccessRights {
    private AccessRights() {}

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** What creates a file with permissions such as {@code rw-------}. */
    public static FileAttribute<?>[] initial(Path path, String permissions) {
        return isPosix(path)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    /**
     * Whether a file is there and must not be written. Replacing it needs only the right to its folder, and root has every
     * right, so neither would be stopped by the system. Links are followed.
     */
    public static boolean isReadOnly(Path file) throws IOException {
        PosixFileAttributes attributes = of(file);
        if (attributes != null && !attributes.permissions().contains(OWNER_WRITE)) {
            return true;
        }
        try {
            // Files.isWritable would take any failure for a no.
            file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
            return false;
        } catch (NoSuchFileException e) {
            return false;
        } catch (AccessDeniedException e) {
            return true;
        }
    }

    /** The refusal of a read-only file, which messages call {@code name}. */
    public static String readOnly(String name) {
        return name
                + " is read-only, so it is not replaced. Make it writable, as with chmod u+w, or name another file.";
    }

    /** Null if there is no such file, or it has none. */
    static @Nullable PosixFileAttributes of(Path file) throws IOException {
        try {
            return isPosix(file) ? Files.readAttributes(file, PosixFileAttributes.class) : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** Gives a file the owner, group and permissions of the one that it replaces, as far as this user may, and never to more people. */
    static void inherit(Path file, PosixFileAttributes old) throws IOException {
        PosixFileAttributeView view =
                Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        PosixFileAttributes own = view.readAttributes();
        Set<PosixFilePermission> permissions = old.permissions();
        try {
            if (!own.group().equals(old.group())) {
                view.setGroup(old.group());
            }
        } catch (FileSystemException e) {
            permissions = forAnotherGroup(permissions);
        }
        // The view would open and close the file for this, which releases its lock.
        Files.setPosixFilePermissions(file, permissions);
        try {
            if (!own.owner().equals(old.owner())) {
                view.setOwner(old.owner());
            }
        } catch (FileSystemException e) {
            // Only root gives files away. It stays with the user who wrote it.
        }
    }

    /** People move between the group and the others, so both get only what both had. */
    private static Set<PosixFilePermission> forAnotherGroup(Set<PosixFilePermission> old) {
        Set<PosixFilePermission> kept = new HashSet<>(old);
        for (List<PosixFilePermission> pair : List.of(
                List.of(GROUP_READ, OTHERS_READ),
                List.of(GROUP_WRITE, OTHERS_WRITE),
                List.of(GROUP_EXECUTE, OTHERS_EXECUTE))) {
            if (!old.containsAll(pair)) {
                kept.removeAll(pair);
            }
        }
        return kept;
    }
}
