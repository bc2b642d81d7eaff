package io.keyhit.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.Main;
import io.keyhit.job.JobSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.jr.ob.JSON;

class GeneratorTest {
    @TempDir
    static Path share;

    @BeforeAll
    static void generate() throws IOException {
        Generator.main(new String[] {share.toString(), "1.2.3"});
    }

    @Test
    void eachCommandHasAPageWithItsVisibleOptions() throws IOException {
        assertThat(Main.describe().getSubcommands()).containsKeys("lookup", "run");
        for (CommandLine command : Main.describe().getSubcommands().values()) {
            String name = "keyhit-" + command.getCommandName();
            assertThat(page("keyhit")).contains(name + "(1)");
            String page = page(name);
            command.getCommandSpec().options().stream()
                    .filter(option -> !option.hidden())
                    .forEach(option -> assertThat(page).contains(option.longestName()));
        }
        assertThat(page("keyhit-lookup"))
                .contains(
                        "Keyhit 1.2.3", "keyhit lookup [OPTIONS] INPUT REFERENCE", "--trim[=BOOL]", "--on-miss=ACTION")
                .doesNotContain("--chunk-size");
    }

    @Test
    void helpIsNeverTakenForRoff() {
        CommandSpec spec = CommandSpec.create().name("x");
        spec.usageMessage().footer(".gz is 'packed'\n.so \\t");
        assertThat(new ManPage(new CommandLine(spec), "1").roff()).contains("\n\\&.gz is \\(aqpacked\\(aq .so \\et\n");
    }

    @Test
    void completionKnowsOptionsAndChoices() {
        assertThat(share.resolve("bash-completion/completions/keyhit"))
                .content()
                .contains("--param-file", "\"continue\" \"drop\"", "\"sparse\"", "\"verify\"");
    }

    @Test
    void theSchemaIsWrittenWhole() throws IOException {
        assertThat(JSON.std.mapFrom(share.resolve("keyhit/job.schema.json").toFile()))
                .isEqualTo(JobSchema.create());
    }

    private static String page(String name) throws IOException {
        return Files.readString(share.resolve("man/man1/" + name + ".1")).replace("\\-", "-");
    }
}
