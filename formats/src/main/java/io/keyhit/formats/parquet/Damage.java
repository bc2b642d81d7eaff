package io.keyhit.formats.parquet;

import io.keyhit.error.KeyhitException;
import io.keyhit.formats.FileBytes;
import java.io.IOException;

/** Tells what is wrong with a file. */
final class Damage {
    /** Reads some part of a file. */
    interface Read<T> {
        T get() throws IOException;
    }

    private Damage() {}

    /** Libraries meet damage with unchecked exceptions too, so all but Keyhit's own are taken for it. */
    static <T> T guard(FileBytes file, String part, Read<T> read) {
        try {
            return read.get();
        } catch (KeyhitException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            KeyhitException damage =
                    KeyhitException.data(file.name() + " is damaged: " + part + " cannot be read. Get the file again.");
            damage.addSuppressed(e);
            throw damage;
        }
    }

    static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("the file contradicts itself");
        }
    }
}
