package io.keyhit.cli.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.JobReader;
import io.keyhit.job.JobSchema;
import io.keyhit.job.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Holds the schema against the job reader. If a job fails here, its key's shape in {@link Key} is too narrow. */
class JobSchemaTest {
    private static final Pattern YAML_BLOCK = Pattern.compile("(?ms)^```yaml\n(.*?)^```$");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JsonNode TREE = JSON.valueToTree(JobSchema.create());
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final Schema SCHEMA = REGISTRY.getSchema(TREE);

    @Test
    void isASchemaThatHasEveryKey() {
        Schema ofSchemas = REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));
        assertThat(ofSchemas.validate(TREE)).isEmpty();

        Set<String> described = new HashSet<>();
        for (JsonNode part : Stream.concat(
                        Stream.of(TREE), TREE.get("definitions").valueStream())
                .toList()) {
            described.addAll(part.get("properties").propertyNames());
        }
        assertThat(described)
                .containsAll(Stream.of(Key.values()).map(Key::toString).toList());
    }

    @Test
    void passesEveryJobThatKeyhitReads() throws IOException {
        Map<String, String> jobs = new TreeMap<>();
        for (Path file : files("../examples", ".yaml")) {
            jobs.put(file.toString(), Files.readString(file));
        }
        for (Path page : files("../docs", ".md")) {
            YAML_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(block -> jobs.put(page + "@" + block.start(), block.group(1)));
        }
        for (Path file : files("src/test/resources/cases", ".cases")) {
            for (Case example : CaseFile.read(file)) {
                example.files().forEach((name, body) -> {
                    if (name.endsWith(".yaml")) {
                        jobs.put(
                                file.getFileName() + "/" + example.name() + "/" + name,
                                new String(body.bytes(), UTF_8));
                    }
                });
            }
        }
        jobs.values().removeIf(job -> !isRead(job));
        assertThat(jobs).hasSizeGreaterThan(200);

        Map<String, List<?>> faults = new LinkedHashMap<>();
        jobs.forEach((name, job) -> faults.put(name, faultsOf(job)));
        faults.values().removeIf(List::isEmpty);
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lookups: {a: {file: 2024, match: TRUE, return: 007, default: {x: NULL, y: }, nulls: [NULL, -1, ~]}}",
                "lookups: {a: {file: [a], match: [k], on_miss: ' Drop', trim: NO, skip_rows: '2', dynamic: yes}}",
                "lookups: {a: {file: a, match: k, types: {d: DATE DD/MM/YYYY}}}",
                "steps: {sequence: n}\ntargets: {file: out.csv}",
                "parameters: {A: , B: 1.5, C: {type: date, default: 2024-01-31}}",
            })
    void passesWhatIsWrittenLoosely(String rest) {
        String job = "source: {file: in.csv}\n" + rest;
        assertThat(isRead(job)).isTrue();
        assertThat(faultsOf(job)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lookup: {}",
                "on_bad_row: skip",
                "expect: {min_rows: -1}",
                "connections: {db: {url: u, pasword: p}}",
                "parameters: {A: {default: {b: c}}}",
                "lookups: {a: {file: a, match: k, on_mis: drop}}",
                "lookups: {a: {file: a, match: k, on_miss: dropped}}",
                "lookups: {a: {file: a, match: k, null_bounds: unsaid}}",
                "lookups: {a: {file: a, match: k, trim: maybe}}",
                "lookups: {a: {file: a, match: {k: k}}}",
                "lookups: {a: {file: a, match: k, types: {k: int}}}",
                "lookups: {a: {file: a, match: k, dynamic: {sequence: {column: n}}}}",
                "lookups: {a: {file: a, match: k, steps: [{aggregate: {group: k}}]}}",
                "targets: [{file: out.csv, match: k}]",
            })
    void refusesWhatKeyhitRefuses(String rest) {
        String job = "source: {file: in.csv}\n" + rest;
        assertThat(isRead(job)).isFalse();
        assertThat(faultsOf(job)).isNotEmpty();
    }

    private static boolean isRead(String job) {
        try {
            JobReader.read(JobReader.parse(job, "job.yaml"), List.of(), Path.of(""));
            return true;
        } catch (KeyhitException e) {
            return false;
        }
    }

    /** Types the scalars first, by YAML 1.2, as an editor does. */
    private static List<?> faultsOf(String job) {
        Object typed =
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(job);
        return SCHEMA.validate(JSON.<JsonNode>valueToTree(typed));
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
