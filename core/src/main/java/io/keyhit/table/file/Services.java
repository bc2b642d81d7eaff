package io.keyhit.table.file;

import io.keyhit.error.KeyhitException;
import io.keyhit.job.Format;
import java.util.ServiceLoader;

/** Finds the formats and compressions that are not in the core. */
final class Services {
    private Services() {}

    static FileFormat format(Format format, String file) {
        for (FileFormat found : ServiceLoader.load(FileFormat.class, Services.class.getClassLoader())) {
            if (found.format() == format) {
                return found;
            }
        }
        throw missing(format.toString(), file);
    }

    static Compression compression(String extension, String file) {
        for (Compression found : ServiceLoader.load(Compression.class, Services.class.getClassLoader())) {
            if (found.extension().equals(extension)) {
                return found;
            }
        }
        throw missing(extension, file);
    }

    private static KeyhitException missing(String kind, String file) {
        return KeyhitException.job(
                file + ": " + kind + " files need the library io.keyhit:keyhit-formats. Add it to the class path.");
    }
}
