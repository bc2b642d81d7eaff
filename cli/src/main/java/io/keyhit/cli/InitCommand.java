package io.keyhit.cli;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.job.Text;
import io.keyhit.profile.StarterJob;
import io.keyhit.table.jdbc.UrlSecrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit init}. */
final class InitCommand implements Command {
    private static final String TABLE = "table:";
    private static final String PASSWORD = "DB_PASSWORD";

    /** A job has no way to write <code>${</code> in a name but through a parameter. */
    private static final Map<String, String> DOLLAR = Map.of("DOLLAR", "$");

    private static final Place PLACE = new Place("the command");
    private static final List<String> CONNECTION_OPTIONS =
            List.of("--url", "--user", "--password-variable", "--driver");

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Print a starter job, with keys proposed from names and values.");
        spec.usageMessage()
                .footer(
                        "",
                        "A file option such as --encoding applies to all files; --input-encoding or --reference-encoding to one side.",
                        "",
                        "Example: keyhit init orders.csv table:customers --url jdbc:sqlite:shop.db > job.yaml");
        spec.addPositional(Options.positional(0, "INPUT", "The rows to enrich: a file, or table:NAME."));
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("REFERENCE")
                .description("The rows to look up, likewise.")
                .required(true)
                .index("1..*")
                .arity("1..*")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build());
        spec.addOption(Options.single(
                        "JDBC_URL",
                        "The database of the tables. The job gets a variable in place of a password.",
                        "--url")
                .build());
        spec.addOption(Options.single("NAME", "The database's user.", "--user").build());
        spec.addOption(Options.single(
                        "NAME", "The environment variable that holds that user's password.", "--password-variable")
                .build());
        spec.addOption(Options.single("JAR", "A driver that is not bundled.", "--driver")
                .build());
        for (String prefix : List.of("", LookupCommand.INPUT, LookupCommand.REFERENCE)) {
            LookupCommand.addOptions(spec, Key.FILE_OPTIONS, prefix);
        }
        Execution.describeSome(spec, "--threads", "--chunk-size");
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        List<String> names = new ArrayList<>(List.of(arguments.matchedPositionalValue(0, "")));
        names.addAll(arguments.matchedPositionalValue(1, List.<String>of()));
        Map<Key, List<String>> connection =
                connection(arguments, console, names.stream().anyMatch(name -> name.startsWith(TABLE)));
        List<String> files = new ArrayList<>(names);
        files.removeIf(name -> name.startsWith(TABLE));
        int sources = names.get(0).startsWith(TABLE) ? 0 : 1;
        FileFlags options = new FileFlags(arguments, files.subList(0, sources), files.subList(sources, files.size()));
        List<StarterJob.Input> inputs = new ArrayList<>();
        for (String name : names) {
            inputs.add(input(
                    name,
                    inputs.isEmpty() ? LookupCommand.INPUT : LookupCommand.REFERENCE,
                    options,
                    connection,
                    arguments,
                    console));
        }
        Execution execution = new Execution(arguments, console);
        Map<String, String> parameters = names.stream().anyMatch(name -> name.contains("${")) ? DOLLAR : Map.of();
        List<String> variables = new ArrayList<>();
        Map<Key, List<String>> shown = new LinkedHashMap<>(connection);
        shown.computeIfPresent(
                Key.URL,
                (key, url) -> List.of(UrlSecrets.replace(url.get(0), secret -> {
                    if (secret.matches("\\$\\{\\w+}")) {
                        return secret;
                    }
                    variables.add(variables.isEmpty() ? PASSWORD : PASSWORD + "_" + (variables.size() + 1));
                    return "${" + variables.get(variables.size() - 1) + "}";
                })));
        console.print(StarterJob.of(inputs, parameters, shown, execution.settings(Map.of(), Map.of()), execution));
        variables.forEach(variable -> execution.notice(
                "The job takes a password from the environment: set " + variable + " before it runs."));
        return 0;
    }

    private static Map<Key, List<String>> connection(ParseResult arguments, Console console, boolean needed) {
        if (needed && !arguments.hasMatchedOption("--url")) {
            throw KeyhitException.job("a table needs its database, as in --url jdbc:postgresql://host/name.");
        }
        List<Key> keys = List.of(Key.URL, Key.USER, Key.PASSWORD, Key.DRIVER);
        Map<Key, List<String>> connection = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Text value = Options.text(arguments, CONNECTION_OPTIONS.get(i));
            if (value != null && !needed) {
                throw value.place().mistake("this is for a database, but no table is named. Write one as table:NAME.");
            }
            if (value != null) {
                connection.put(
                        keys.get(i), List.of(keys.get(i) == Key.PASSWORD ? variable(value, console) : value.value()));
            }
        }
        return connection;
    }

    /** The name is not repeated in the message, since it may be the password itself. */
    private static String variable(Text name, Console console) {
        if (!console.environment().containsKey(name.value())) {
            throw name.place()
                    .mistake("no environment variable has that name. Give the variable's name, not the password.");
        }
        return "${" + name.value() + "}";
    }

    private static StarterJob.Input input(
            String name,
            String prefix,
            FileFlags options,
            Map<Key, List<String>> connection,
            ParseResult arguments,
            Console console) {
        Map<Key, List<String>> keys = new LinkedHashMap<>();
        String written = name.replace("${", "${DOLLAR}{");
        boolean isTable = name.startsWith(TABLE);
        LookupCommand.Builder source = new LookupCommand.Builder(arguments, "the command");
        if (isTable) {
            source.put(Key.CONNECTION, new Node.Scalar(StarterJob.CONNECTION, PLACE));
            source.put(Key.TABLE, new Node.Scalar(written.substring(TABLE.length()), PLACE));
        } else {
            options.addTo(source.put(Key.FILE, new Node.Scalar(written, PLACE)), name, prefix);
        }
        Node.Mapping table = (Node.Mapping) source.build();
        table.entries()
                .forEach(entry ->
                        keys.put(Key.valueOf(entry.key().text().toUpperCase(Locale.ROOT)), texts(entry.value())));
        LookupCommand.Builder job = new LookupCommand.Builder(arguments, "the command")
                .put(Key.SOURCE, table)
                .put(Key.PARAMETERS, mapping(DOLLAR));
        if (isTable) {
            Map<String, String> settings = new LinkedHashMap<>();
            connection.forEach((key, value) -> settings.put(key.toString(), value.get(0)));
            job.put(
                    Key.CONNECTIONS,
                    new LookupCommand.Builder(arguments, "--url")
                            .put(StarterJob.CONNECTION, mapping(settings))
                            .build());
        }
        String lookup = isTable
                ? name.substring(Math.max(TABLE.length(), name.lastIndexOf('.') + 1))
                        .replace("\"", "")
                : LookupCommand.lookupName(name);
        return new StarterJob.Input(
                lookup.isBlank() ? "reference" : lookup.strip(),
                keys,
                JobReader.read(job.build(), List.of(), console.directory()));
    }

    private static List<String> texts(Node value) {
        return value instanceof Node.Sequence list
                ? list.items().stream().flatMap(item -> texts(item).stream()).toList()
                : List.of(((Node.Scalar) value).text());
    }

    private static Node mapping(Map<String, String> values) {
        List<Node.Entry> entries = new ArrayList<>();
        values.forEach((key, value) ->
                entries.add(new Node.Entry(new Node.Scalar(key, PLACE), new Node.Scalar(value, PLACE))));
        return new Node.Mapping(entries, PLACE);
    }
}
