package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the examples of each page, in a folder that starts with the files of {@code examples/orders} and a copy
 * of each example. A block under a line such as {@code `job.yaml`:} is that file. A {@code console} block is commands, each followed by what it prints.
 */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)(?:^`([^`\n]+)`:\n)?^```(\\w*)\n(.*?)^```$");
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");
    private static final Pattern LINK = Pattern.compile("\\]\\(([^)#]*)(?:#([^)]+))?\\)");

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> examplesRunAndLinksLead() throws IOException {
        List<Path> pages = new ArrayList<>(list(ROOT.resolve("docs")));
        pages.add(ROOT.resolve("README.md"));
        return pages.stream()
                .map(page -> DynamicTest.dynamicTest(page.toString(), () -> {
                    runExamples(page, Files.createTempDirectory(scratch, "page"));
                    followLinks(page);
                }));
    }

    private static void runExamples(Path page, Path folder) throws IOException {
        copy(ROOT.resolve("examples/orders"), folder);
        for (Path example : list(ROOT.resolve("examples"))) {
            copy(example, Files.createDirectories(folder.resolve("examples").resolve(example.getFileName())));
        }
        String text = Files.readString(page);
        for (MatchResult block : BLOCK.matcher(text).results().toList()) {
            if (block.group(1) != null) {
                Files.writeString(folder.resolve(block.group(1)), block.group(3));
                assertThat(text)
                        .as("a command uses the file")
                        .containsPattern("(?m)^\\$ .*" + Pattern.quote(block.group(1)));
            } else if (block.group(2).equals("console")) {
                for (MatchResult command :
                        COMMAND.matcher(block.group(3)).results().toList()) {
                    assertThat(run(Terminal.words(command.group(1)), folder))
                            .as(command.group(1))
                            .isEqualTo(command.group(2));
                }
            } else {
                assertThat(block.group(2))
                        .as("a job without a file name cannot be run")
                        .isNotEqualTo("yaml");
            }
        }
    }

    /** Leaves out the database that someone's own run of an example has made. */
    private static void copy(Path example, Path folder) throws IOException {
        for (Path file : list(example)) {
            if (!file.getFileName().toString().contains(".db")) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    private static String run(List<String> words, Path folder) throws IOException {
        if (words.get(0).equals("cat")) {
            return Files.readString(folder.resolve(words.get(1)));
        }
        assertThat(words.get(0)).isIn("keyhit", "./keyhit");
        Terminal.Outcome outcome = new Terminal(folder).run(words.subList(1, words.size()));
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private static void followLinks(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Files.readString(target))
                        .as(link.group())
                        .containsPattern("(?im)^#+ " + link.group(2).replace('-', ' ') + "$");
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
