package io.keyhit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Limits;
import io.keyhit.error.KeyhitException;
import io.keyhit.storage.MarkedStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a job, a parameter file or a list of files, which is UTF-8 or what its byte-order mark says. */
public final class SmallTextFile {
    private SmallTextFile() {}

    public static String read(Path path, String name, String kind) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(Limits.JOB_FILE_BYTES + 1);
        } catch (IOException e) {
            throw KeyhitException.job("cannot read the " + kind + " " + name + ": " + KeyhitException.reason(e) + ".");
        }
        if (bytes.length > Limits.JOB_FILE_BYTES) {
            throw KeyhitException.job(name + " is past the limit of 8 MiB for a " + kind + ".");
        }
        try {
            MarkedStream marked = MarkedStream.of(new ByteArrayInputStream(bytes));
            return marked.charset(UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(marked.content().readAllBytes()))
                    .toString();
        } catch (IOException e) {
            throw KeyhitException.job(name + " is not UTF-8 text. Save it as UTF-8.");
        }
    }
}
