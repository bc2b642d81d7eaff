package io.keyhit.cache;

import io.keyhit.FuzzInputs;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Type;
import io.keyhit.error.DamagedFile;
import io.keyhit.flow.Workers;
import io.keyhit.index.BlockPlaces;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Any file opens, verifies and loads as a cache, or is called damaged. An input is a byte and the file. If that byte is odd,
 * the file's checksums are computed again, so that what lies behind them is reached.
 */
public class CacheFuzzTest {
    private static final int ID_AT = 12;

    @TestFactory
    Stream<DynamicTest> keptInputs() throws IOException {
        return FuzzInputs.replay("cache", CacheFuzzTest::accepts);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        accepts(input);
    }

    private static boolean accepts(byte[] input) throws IOException {
        if (input.length == 0) {
            return false;
        }
        byte[] file = Arrays.copyOfRange(input, 1, input.length);
        if ((input[0] & 1) != 0) {
            sealAll(file);
        }
        Path path = Files.write(Files.createTempFile("keyhit-fuzz", null), file);
        try (CacheFile cache = new CacheFile(
                "the cache", FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE))) {
            load(cache);
            return true;
        } catch (DamagedFile e) {
            return false;
        }
    }

    private static void load(CacheFile cache) {
        cache.age();
        Recipe recipe = cache.manifest().recipe();
        cache.manifest().table().schema();
        for (int index = 0; index < recipe.ways().size(); index++) {
            cache.indexes().rows(index);
            cache.indexes().isUnique(index);
        }
        List<Type> types = recipe.columns().stream().map(Recipe.Stored::type).toList();
        cache.indexes().verify();
        cache.indexes().onDemand(types, 1 << 16);
        cache.indexes().whole(types, new MemoryBudget(16 << 20), "the cache", Workers.ALONE);
    }

    private static void sealAll(byte[] file) {
        try {
            int length = ByteBuffer.wrap(file).getInt(file.length - Integer.BYTES);
            int start = file.length - 2 * Integer.BYTES - length;
            seal(file, start, length);
            var trailer = new DataInputStream(new ByteArrayInputStream(file, start, length));
            ManifestFormat.read(trailer);
            BlockPlaces.walk(trailer, (position, bytes) -> seal(file, Math.toIntExact(position), bytes));
            seal(file, start, length);
        } catch (IOException | RuntimeException e) {
            // The rest has no place for a checksum, which the reader must find out for itself.
        }
    }

    private static void seal(byte[] file, int position, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(file, ID_AT, Long.BYTES);
        checksum.update(ByteBuffer.allocate(Long.BYTES).putLong(position).array());
        checksum.update(file, position, length);
        ByteBuffer.wrap(file).putInt(position + length, (int) checksum.getValue());
    }
}
