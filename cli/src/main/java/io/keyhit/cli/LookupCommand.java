package io.keyhit.cli;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Node;
import io.keyhit.job.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit lookup}: turns its flags into the job that a file with one lookup would be. */
final class LookupCommand implements Command {
    static final String INPUT = "input-";
    static final String REFERENCE = "reference-";

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Add columns from a reference file to each row of an input file.");
        spec.usageMessage()
                .footer(
                        "",
                        "A file option such as --encoding applies to each file whose format takes it; --input-encoding or --reference-encoding to one. --filter is the reference's, and --input-filter the input's.",
                        "",
                        "Example: keyhit lookup orders.csv customers.csv --on customer_id --return name,city");
        spec.addPositional(Options.positional(0, "INPUT", "The rows to enrich; - is standard input."));
        spec.addPositional(Options.positional(1, "REFERENCE", "The rows to look up."));
        spec.addOption(Options.repeated(
                        "TERM",
                        "A column that is equal in both files, or a condition such as 'day BETWEEN starts AND ends'. May repeat.",
                        "--on",
                        "--match")
                .build());
        spec.addOption(Options.single(
                        "FILE",
                        "In the format of its extension: .tsv, .xlsx, .parquet, .jsonl, or else CSV. For more choices, write a job file. Default: standard output.",
                        "-o",
                        "--output")
                .build());
        spec.addOption(
                Options.single("FILE", "Where rejected rows go.", "--rejects").build());
        addOptions(spec, Key.LOOKUP_OPTIONS, "");
        spec.addOption(Options.repeated(
                        "COLUMN=VALUE",
                        "A returned column's value for rows without a match. NULL and SYSDATE are text only in quotes. May repeat.",
                        "--default")
                .build());
        spec.addOption(Options.repeated(
                        "COLUMN=TYPE",
                        "text, number, integer, boolean, date or timestamp, the last two with an optional format. Without one, = compares text, so 007 is not 7. May repeat.",
                        "--type")
                .build());
        for (String prefix : List.of("", INPUT, REFERENCE)) {
            addOptions(spec, List.of(Key.FILTER, Key.SORTED), prefix);
            addOptions(spec, Key.FILE_OPTIONS, prefix);
        }
        addOptions(spec, Key.JOB_OPTIONS, "");
        addOptions(spec, Key.EXPECTATIONS, "");
        Execution.describe(spec);
    }

    static void addOptions(CommandSpec spec, List<Key> keys, String prefix) {
        for (Key key : keys) {
            String name = flagOf(key, prefix);
            OptionSpec.Builder option = key == Key.NULLS
                    ? Options.repeated(key.valueLabel(), key.help(), name)
                    : key.valueLabel().isEmpty()
                            ? Options.flag(key.help(), name)
                                    .arity("0..1")
                                    .paramLabel("BOOL")
                                    .fallbackValue("true")
                            : Options.single(key.valueLabel(), key.help(), name);
            if (!key.choices().isEmpty()) {
                option.completionCandidates(key.choices());
            }
            spec.addOption(option.hidden(!prefix.isEmpty()).build());
        }
    }

    static String flagOf(Key key, String prefix) {
        return "--" + prefix + key.toString().replace('_', '-');
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        Execution execution = new Execution(arguments, console);
        return execution.run(() -> execution.prepare(
                JobReader.read(job(arguments), Options.assignments(arguments, "--type"), console.directory()),
                Map.of(),
                Map.of()));
    }

    static Node job(ParseResult arguments) {
        if (!arguments.hasMatchedOption("--match")) {
            throw KeyhitException.job("say how the rows match, as in --on customer_id. See keyhit lookup --help.");
        }
        String referenceFile = arguments.matchedPositionalValue(1, "");
        String inputFile = arguments.matchedPositionalValue(0, "");
        FileFlags options = new FileFlags(arguments, List.of(inputFile), List.of(referenceFile));
        Builder source = table(arguments, options, inputFile, "INPUT", INPUT).flags(List.of(Key.FILTER), INPUT);
        Builder lookup = table(arguments, options, referenceFile, "REFERENCE", REFERENCE)
                .flags(List.of(Key.FILTER), REFERENCE, "")
                .flags(Key.LOOKUP_OPTIONS, "");
        lookup.put(Key.MATCH, list(Options.all(arguments, "--match"), "--match"));
        lookup.put(Key.DEFAULT, defaults(arguments));

        Builder job = new Builder(arguments, "the command").flags(Key.JOB_OPTIONS, "");
        job.put(Key.SOURCE, source.build());
        job.put(
                Key.LOOKUPS,
                new Builder(arguments, "REFERENCE")
                        .put(lookupName(referenceFile), lookup.build())
                        .build());
        job.put(
                Key.EXPECT,
                new Builder(arguments, "the command")
                        .flags(Key.EXPECTATIONS, "")
                        .build());
        job.file(Key.TARGET, "--output");
        job.file(Key.REJECTS, "--rejects");
        return job.build();
    }

    /** The shell removes quotes, so they count only around a word that would not be text without them. */
    private static Node defaults(ParseResult arguments) {
        List<Node.Entry> entries = new ArrayList<>();
        for (Node.Entry entry : Options.assignments(arguments, "--default")) {
            Node.Scalar value = (Node.Scalar) entry.value();
            String text = value.text();
            String word = text.matches("'.*'|\".*\"") ? text.substring(1, text.length() - 1) : text;
            if (LookupSpec.Default.Kind.ofUnquoted(word) != LookupSpec.Default.Kind.CONSTANT) {
                value = new Node.Scalar(
                        word, value.place(), word.equals(text) ? Node.Style.PLAIN : Node.Style.VERBATIM, false);
            }
            entries.add(new Node.Entry(entry.key(), value));
        }
        return new Node.Mapping(entries, new Place("--default"));
    }

    private static Builder table(ParseResult arguments, FileFlags options, String file, String label, String prefix) {
        Builder table = new Builder(arguments, label).put(Key.FILE, new Node.Scalar(file, new Place(label)));
        options.addTo(table, file, prefix);
        return table.flags(List.of(Key.SORTED), prefix, "");
    }

    /** The reference file's name without its folders and extensions. */
    static String lookupName(String file) {
        String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        int dot = name.indexOf('.', 1);
        // The number of a descriptor differs from shell to shell, and would end up in the names of columns.
        boolean nameless = name.isBlank()
                || name.startsWith("*")
                || name.equals("-")
                || file.startsWith("/dev/fd/")
                || file.startsWith("/proc/self/fd/");
        return nameless ? "reference" : dot < 0 ? name : name.substring(0, dot);
    }

    private static Node list(List<String> values, String flag) {
        List<Node> items = new ArrayList<>();
        for (String value : values) {
            items.add(new Node.Scalar(value, new Place(flag)));
        }
        return new Node.Sequence(items, new Place(flag));
    }

    /** Builds one mapping of the job. */
    static final class Builder {
        private final ParseResult arguments;
        private final Place place;
        private final List<Node.Entry> entries = new ArrayList<>();

        Builder(ParseResult arguments, String place) {
            this.arguments = arguments;
            this.place = new Place(place);
        }

        Builder put(Object key, Node value) {
            entries.add(new Node.Entry(new Node.Scalar(key.toString(), value.place()), value));
            return this;
        }

        /** Adds each key whose flag was given, under the first of the prefixes that it was given with. */
        Builder flags(List<Key> keys, String... prefixes) {
            for (Key key : keys) {
                for (String prefix : prefixes) {
                    String flag = flagOf(key, prefix);
                    Text value = Options.text(arguments, flag);
                    if (value != null) {
                        put(
                                key,
                                key == Key.NULLS
                                        ? list(splitAtCommas(Options.all(arguments, flag)), flag)
                                        : new Node.Scalar(value.value(), value.place()));
                        break;
                    }
                }
            }
            return this;
        }

        private static List<String> splitAtCommas(List<String> values) {
            return List.of(String.join(",", values).split(",", -1));
        }

        void file(Key key, String flag) {
            Text name = Options.text(arguments, flag);
            if (name != null) {
                put(
                        key,
                        new Builder(arguments, flag)
                                .put(Key.FILE, new Node.Scalar(name.value(), name.place()))
                                .build());
            }
        }

        Node build() {
            return new Node.Mapping(entries, place);
        }
    }
}
