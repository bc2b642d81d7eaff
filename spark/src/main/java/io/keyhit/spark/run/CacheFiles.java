package io.keyhit.spark.run;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The files of a job's caches, as broadcast blocks. Unlike a file that is added to an application, those can be withdrawn. */
record CacheFiles(Map<String, List<Broadcast<byte[]>>> blocks) implements Serializable {
    private static final int BLOCK_BYTES = 16 << 20;

    static CacheFiles of(Path folder, JavaSparkContext spark) {
        Map<String, List<Broadcast<byte[]>>> blocks = new HashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".cache")).toList()) {
                List<Broadcast<byte[]>> own = new ArrayList<>();
                blocks.put(file.getFileName().toString(), own);
                try (InputStream in = Files.newInputStream(file)) {
                    for (byte[] block = in.readNBytes(BLOCK_BYTES);
                            block.length > 0;
                            block = in.readNBytes(BLOCK_BYTES)) {
                        own.add(spark.broadcast(block));
                    }
                }
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read the caches in " + folder, e);
        }
        return new CacheFiles(blocks);
    }

    void copyTo(Path folder) {
        blocks.forEach((name, own) -> {
            try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
                for (Broadcast<byte[]> block : own) {
                    out.write(block.value());
                }
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write a cache to " + folder + " (spark.local.dir)", e);
            }
        });
    }

    void withdraw() {
        blocks.values().forEach(own -> own.forEach(Broadcast::destroy));
    }
}
