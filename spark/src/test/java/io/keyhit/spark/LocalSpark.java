package io.keyhit.spark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The one local session that the tests of a JVM share. */
public final class LocalSpark {
    private LocalSpark() {}

    public static SparkSession session() {
        return SparkSession.builder()
                .master("local[2,3]")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 3)
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of("target/warehouse").toAbsolutePath().toString())
                .getOrCreate();
    }

    /** The lines of a folder of part files, sorted. A header that each part has is there once. */
    public static List<String> lines(Path folder, boolean hasHeader) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> parts = Files.list(folder)) {
            for (Path part : parts.sorted().toList()) {
                List<String> own = Files.readAllLines(part, StandardCharsets.ISO_8859_1);
                lines.addAll(own.subList(hasHeader && !lines.isEmpty() ? 1 : 0, own.size()));
            }
        }
        return lines.stream().sorted().toList();
    }

    /** The lines of a file, as {@link #lines(Path, boolean)} gives those of its parts. */
    public static List<String> lines(Path file) throws IOException {
        return Files.readAllLines(file, StandardCharsets.ISO_8859_1).stream()
                .sorted()
                .toList();
    }
}
