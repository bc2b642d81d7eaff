package io.keyhit.cli.caches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cache is not reused for another file that has the same size and times. */
@DisabledOnOs(OS.WINDOWS)
class FileIdentityTest {
    private static final int MOST_TRIES = 10_000;

    @TempDir
    Path folder;

    private Workplace place;
    private Path old;
    private Path next;

    @BeforeEach
    void writeTwins() throws IOException {
        place = new Workplace(folder);
        old = Files.createDirectory(folder.resolve("old")).resolve("rates.csv");
        next = Files.createDirectory(folder.resolve("next")).resolve("rates.csv");
        place.write("in.csv", "currency\nUSD\n");
        Files.writeString(old, "currency,rate\nUSD,1.08\n");
        Files.writeString(next, "currency,rate\nUSD,1.11\n");
        for (int tries = 0; tries == 0 || (tries < MOST_TRIES && !changedTogether()); tries++) {
            Files.setLastModifiedTime(old, FileTime.fromMillis(0));
            Files.setLastModifiedTime(next, FileTime.fromMillis(0));
        }
    }

    private boolean changedTogether() throws IOException {
        return Files.getAttribute(old, "unix:ctime").equals(Files.getAttribute(next, "unix:ctime"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"file: rates.csv", "file: 'rate*.csv'", "file_list: list.txt"})
    void aLinkComesToNameAnotherFile(String location) throws IOException {
        assumeTrue(changedTogether(), "this file system gives each change a time of its own");
        place.write("list.txt", "rates.csv\n");
        writeJob(location);
        link("rates.csv", old);
        assertThat(place.run("run job.yaml")).contains("1.08");
        assertThat(place.attempt("run job.yaml").err()).doesNotContain("built again");
        link("rates.csv", next);
        assertThat(place.run("run job.yaml")).contains("1.11");
    }

    @Test
    void aListComesToNameAnotherFile() throws IOException {
        assumeTrue(changedTogether(), "this file system gives each change a time of its own");
        writeJob("file_list: list.txt");
        place.write("list.txt", "old/rates.csv\n");
        assertThat(place.run("run job.yaml")).contains("1.08");
        place.write("list.txt", "next/rates.csv\n");
        assertThat(place.run("run job.yaml")).contains("1.11");
    }

    @Test
    void anotherFolderIsRenamedIntoPlace() throws IOException {
        assumeTrue(changedTogether(), "this file system gives each change a time of its own");
        writeJob("file: old/rates.csv");
        assertThat(place.run("run job.yaml")).contains("1.08");
        Files.move(old.getParent(), folder.resolve("older"));
        Files.move(next.getParent(), old.getParent());
        assertThat(place.run("run job.yaml")).contains("1.11");
    }

    @Test
    void theLinksOfTwoReferencesSwapTheirFiles() throws IOException {
        place.write("job.yaml", """
                source: {file: in.csv}
                lookups:
                  other: {file: b.csv, match: currency, return: rate}
                  rates:
                    file: a.csv
                    steps: [{derive: {second: ":LKP.other(currency)"}}]
                    match: currency
                    persist: rates
                steps: [{lookup: rates}]
                """);
        link("a.csv", old);
        link("b.csv", next);
        assertThat(place.run("run job.yaml")).contains("1.08,1.11");
        link("a.csv", next);
        link("b.csv", old);
        assertThat(place.run("run job.yaml")).contains("1.11,1.08");
    }

    private void writeJob(String location) throws IOException {
        place.write(
                "job.yaml",
                "source: {file: in.csv}\nlookups: {rates: {%s, match: currency, persist: rates}}".formatted(location));
    }

    private void link(String name, Path file) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
        Files.createSymbolicLink(folder.resolve(name), file);
    }
}
