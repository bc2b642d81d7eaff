package io.keyhit.cache;

import io.keyhit.error.DamagedFile;
import io.keyhit.index.IndexFile;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.storage.BlockFormat;
import io.keyhit.storage.BlockReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.IOUtils;

/**
 * An open persistent cache. It stays readable whatever becomes of its name, so a rebuild disturbs no reader.
 *
 * <p>The file is a {@link BlockFormat} whose blocks are the pages of an {@link IndexFile}. Its trailer is a {@linkplain
 * ManifestFormat manifest}, then that index's directory.
 */
public final class CacheFile implements AutoCloseable {
    /** Keys, hashes, rows and indexes are stored as they are in memory, so a change to any of them is a new version. */
    static final BlockFormat FORMAT = new BlockFormat("KEYHIT\r\n", 1);

    private final BlockReader blocks;
    private final Manifest manifest;
    private final IndexFile indexes;

    /** Takes over the channel, and reads and checks the trailer alone. */
    CacheFile(String name, FileChannel channel) {
        try {
            this.blocks = new BlockReader(name, channel, FORMAT);
            DataInputStream trailer = new DataInputStream(new ByteArrayInputStream(blocks.trailer()));
            this.manifest = ManifestFormat.read(trailer);
            this.indexes =
                    new IndexFile(blocks, trailer, manifest.recipe().ways().size());
        } catch (IOException | IllegalArgumentException | NegativeArraySizeException e) {
            IOUtils.closeQuietly(channel);
            throw new DamagedFile(name, "is damaged: its description cannot be read.");
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(channel);
            throw e;
        }
    }

    static byte[] trailer(Manifest manifest, IndexFileWriter indexes) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutput out = new DataOutputStream(bytes);
        ManifestFormat.write(manifest, out);
        indexes.describe(out);
        return bytes.toByteArray();
    }

    public Manifest manifest() {
        return manifest;
    }

    public IndexFile indexes() {
        return indexes;
    }

    /** Whether any damage has been found so far. */
    public boolean isDamaged() {
        return blocks.isDamaged();
    }

    public long bytes() {
        return blocks.size();
    }

    /** Negative if the clock has been set back since. */
    public Duration age() {
        return Duration.between(manifest.built(), Instant.now());
    }

    @Override
    public void close() {
        blocks.close();
    }
}
