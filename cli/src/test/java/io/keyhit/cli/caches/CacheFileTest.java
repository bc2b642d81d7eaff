package io.keyhit.cli.caches;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.CacheFolder;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a cache's file is: private, and readable by later builds. */
class CacheFileTest {
    /** It holds no path, so a cache of it serves in any checkout. */
    private static final String SAMPLE_URL = "jdbc:h2:mem:sample;DATABASE_TO_LOWER=TRUE";

    @TempDir
    Path folder;

    @Test
    void itIsItsOwnersAloneAndHoldsNoPassword() throws IOException, SQLException {
        var place = new Workplace(folder);
        place.write("in.csv", "id\n1\n");
        String job = """
                parameters: {TOKEN: hunter3}
                connections: {db: %s}
                source: {file: in.csv}
                lookups:
                  t: {connection: db, query: "SELECT * FROM t WHERE v NOT IN ($$TOKEN, 'hunter4')", match: id, persist: p, refresh: manual}
                """;
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:secret", "etl", "hunter2");
                Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 AS id, 'visible' AS v");
            for (String connection : new String[] {
                "{url: 'jdbc:h2:mem:secret', user: etl, password: hunter2}",
                "{url: 'jdbc:h2:mem:secret;USER=etl;PASSWORD=hunter2'}"
            }) {
                place.write("job.yaml", job.formatted(connection));
                place.run("run job.yaml --recache");
                assertThat(place.caches().resolve("p.cache"))
                        .content(ISO_8859_1)
                        .contains("visible")
                        .doesNotContain("hunter");
            }
        }
        assertThat(permissions(place.caches())).isEqualTo("rwx------");
        assertThat(permissions(place.caches().resolve("p.cache"))).isEqualTo("rw-------");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    /**
     * The samples were written by the first release, and are never written again. For a new version of the format, add a
     * folder beside theirs with the caches that this test leaves in {@code target/sample-caches}.
     */
    @Test
    void cachesOfVersion1GiveTheRowsOfAFreshBuild() throws IOException, SQLException, URISyntaxException {
        Path samples = Path.of(getClass().getResource("/sample-caches").toURI());
        var place = new Workplace(samples);
        String fresh;
        try (Connection database = DriverManager.getConnection(SAMPLE_URL);
                Statement statement = database.createStatement()) {
            statement.execute(Files.readString(samples.resolve("tables.sql")));
            fresh = place.run("run job.yaml --recache --threads 1 --chunk-size 4000 --segment-size 1 --cache-dir '"
                    + Path.of("target/sample-caches").toAbsolutePath() + "'");
        }
        assertThat(fresh.lines()).hasSizeGreaterThan(200).anyMatch(line -> line.length() > 5000);

        assertThat(place.run("run job.yaml --cache-dir version-1")).isEqualTo(fresh);
        assertThat(place.run("run job.yaml --cache-dir version-1 --segment-size 1"))
                .isEqualTo(fresh);
        try (CacheFile unique = new CacheFolder(samples.resolve("version-1")).open("numbered")) {
            assertThat(unique.indexes().isUnique(0))
                    .as("whether it has only one segment")
                    .isFalse();
        }
    }
}
