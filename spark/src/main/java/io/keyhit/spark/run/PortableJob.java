package io.keyhit.spark.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.error.Messages;
import io.keyhit.job.Job;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Node;
import io.keyhit.job.ParameterFile;
import io.keyhit.job.Partitioning;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Constants;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.table.Written;
import io.keyhit.table.Table;
import io.keyhit.value.Conversions;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A job as the driver and every executor bind it. It does not say where its tables are, so it holds no connection. Each
 * lookup that is not partitioned has a pinned cache.
 *
 * @param parameters the values of those that its expressions name; any other may be a secret
 * @param now the one value of SYSDATE
 */
record PortableJob(Node.Mapping written, Map<String, Text> parameters, Text now) implements Serializable {
    /** So many probes are expected that a cache is read whole if it fits. */
    private static final long MANY_ROWS = 1L << 40;

    static PortableJob of(Node.Mapping written, Job job, Settings settings) {
        Node.Mapping bare = Written.without(written, List.of(Key.CONNECTIONS, Key.PARAMETERS));
        bare = Written.with(bare, Key.SOURCE, Written.placeless(requireNonNull(Written.get(written, Key.SOURCE))));
        Node lookups = Written.get(written, Key.LOOKUPS);
        if (lookups != null) {
            Iterator<Integer> index = IntStream.range(0, job.lookups().size()).iterator();
            bare = Written.with(
                    bare, Key.LOOKUPS, Written.mapped(lookups, entry -> lookup(entry.value(), job, index.next())));
        }
        String text = Names.key(Written.texts(bare).collect(Collectors.joining("\n")));
        Predicate<String> isNamed = name -> Pattern.compile(
                        Pattern.quote("$$" + Names.key(ParameterFile.withoutDollars(name))) + "(?![\\p{L}\\p{N}_])")
                .matcher(text)
                .find();
        Map<String, Text> values = new HashMap<>(settings.parameterFile());
        values.putAll(settings.parameters());
        values.keySet()
                .removeIf(key -> !isNamed.test(key)
                        || job.parameters().stream()
                                .noneMatch(
                                        declared -> Names.same(declared.name().value(), key)));
        Node declared = Written.get(written, Key.PARAMETERS);
        if (declared != null) {
            bare = Written.with(bare, Key.PARAMETERS, Written.keeping(declared, isNamed));
        }
        LocalDateTime now = Constants.now(settings.now(), new Conversions(job.timeZone()));
        return new PortableJob(bare, values, new Text(now.toString(), written.place()));
    }

    private static Node lookup(Node written, Job job, int index) {
        LookupSpec spec = job.lookups().get(index);
        // The default of trim depends on where the reference is.
        Node.Mapping lookup = Written.with(
                Written.placeless(written),
                Key.TRIM,
                String.valueOf(spec.collation().trim()));
        return spec.partitioning() == Partitioning.HASH
                ? lookup
                : Written.with(Written.with(lookup, Key.PERSIST, "lookup-" + index), Key.REFRESH, "manual");
    }

    /**
     * Binds it, and loads nothing.
     *
     * @param references opens the table of the lookup of that index, unless its cache is in the folder
     */
    OpenJob bind(Table source, IntFunction<Table> references, Machine machine, Messages messages) {
        Node.Mapping whole = Written.with(
                written,
                Key.SOURCE,
                at(
                        requireNonNull(Written.get(written, Key.SOURCE)),
                        new Location.Announced(source.name(), source.schema(), MANY_ROWS)));
        Node lookups = Written.get(written, Key.LOOKUPS);
        if (lookups != null) {
            Iterator<Integer> indexes =
                    IntStream.range(0, Written.entries(lookups).size()).iterator();
            whole = Written.with(whole, Key.LOOKUPS, Written.mapped(lookups, entry -> {
                int index = indexes.next();
                return at(
                        entry.value(),
                        new Location.Supplied("lookup " + index, conversions -> references.apply(index)));
            }));
        }
        Job job = JobReader.read(whole, List.of(), machine.folder());
        return new OpenJob(job, machine.settings(now, parameters, Map.of()), messages, false);
    }

    private static Node at(Node table, Location location) {
        return Written.with(table, Key.FILE, new Node.Supplied(location, table.place()));
    }
}
