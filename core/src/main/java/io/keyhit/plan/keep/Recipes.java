package io.keyhit.plan.keep;

import io.keyhit.cache.Digest;
import io.keyhit.cache.Recipe;
import io.keyhit.data.Names;
import io.keyhit.job.DynamicSpec;
import io.keyhit.job.Key;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.DynamicColumns;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.Tables;
import io.keyhit.value.Collation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes down all that a lookup's cache depends on. Caches on the disk hold digests of these texts, so their wording is fixed. */
public final class Recipes {
    private static final String REFERENCE = "its reference";
    private static final List<Key> NOT_DECIDING_ROWS =
            List.of(Key.STRATEGY, Key.PARTITIONING, Key.PERSIST, Key.REFRESH);

    private final Reference reference;
    private final Context context;
    private final Map<String, String> aspects = new LinkedHashMap<>();

    private Recipes(Reference reference, Context context) {
        this.reference = reference;
        this.context = context;
    }

    /** The columns to store must be settled. */
    public static Recipe of(Reference reference, Context context) {
        return new Recipes(reference, context).recipe();
    }

    /** The part of a recipe that is known before the lookup is bound. */
    static Recipe ofReference(LookupSpec spec, Tables tables) {
        return new Recipe(Map.of(REFERENCE, Digest.of(tables.identity(spec.reference()))), List.of(), List.of());
    }

    private Recipe recipe() {
        LookupSpec spec = reference.spec();
        if (spec.persist() != null
                && (unites(reference) || reference.allNeeds().stream().anyMatch(Recipes::unites))) {
            throw spec.persist()
                    .name()
                    .place()
                    .mistake(
                            "lookup " + reference.name()
                                    + " depends on a union, whose changes a persistent cache would miss. Remove persist, or write the union to a file first.");
        }
        Collation collation = spec.collation();
        aspects.put(REFERENCE, context.tables().identity(spec.reference()));
        aspects.put("its file options", written(spec, Key.FILE_OPTIONS));
        for (Key key : List.of(Key.WHERE, Key.FILTER, Key.STEPS)) {
            aspects.put("its " + key, written(spec, List.of(key)));
        }
        aspects.put("its types", types(spec.reference()));
        aspects.put("ignore_case", String.valueOf(collation.ignoreCase()));
        aspects.put("trim", String.valueOf(collation.trim()));
        aspects.put("null_keys", String.valueOf(collation.nullsEqual()));
        aspects.put("null_bounds", spec.nullBounds().name());
        aspects.put("the time_zone", Objects.toString(context.conversions().zone(), ""));
        aspects.put(
                "the lookups that it uses",
                reference.allNeeds().stream().map(this::whole).sorted().collect(Collectors.joining("\n")));
        if (reference.dynamic() != null) {
            aspects.put(
                    "being dynamic, or its sequence or history",
                    dynamic(reference.dynamic().columns()));
        }
        List<Recipe.Way> ways = new ArrayList<>();
        for (Access access : reference.accesses()) {
            String order = written(spec, List.of(Key.ORDER_BY))
                    + spec.nullsLow()
                    + access.terms().shape().reversed();
            ways.add(new Recipe.Way(
                    Digest.of(access.signature()),
                    Digest.of(order),
                    access.tieBreakers().stream().map(this::name).toList()));
        }
        addValuesUsed(String.join("\n", aspects.values())
                + reference.accesses().stream().map(Access::signature).toList());
        List<String> checked = reference.accesses().stream()
                .filter(access -> !access.lateChecks().isEmpty())
                .map(Access::checkedSignature)
                .sorted()
                .toList();
        if (!checked.isEmpty()) {
            aspects.put(Recipe.LATE_CHECKS, checked.toString());
        }
        aspects.replaceAll((aspect, text) -> Digest.of(text));
        return new Recipe(
                aspects,
                ways,
                reference.stored().columns().stream()
                        .map(column -> new Recipe.Stored(column.name(), column.type()))
                        .toList());
    }

    private static boolean unites(Reference reference) {
        return !StepSpec.unitedTables(reference.spec().reference().steps()).isEmpty();
    }

    private String name(int position) {
        return position < 0 ? "" : Names.key(reference.schema().column(position).name());
    }

    private String dynamic(DynamicColumns columns) {
        DynamicSpec.History history = columns.spec().history();
        return name(columns.sequence()) + "\n" + name(columns.to()) + "\n"
                + (history == null ? null : history.openEnd());
    }

    private static String written(LookupSpec spec, List<Key> keys) {
        return keys.stream()
                .filter(spec.written()::containsKey)
                .map(key -> key + "=" + spec.written().get(key))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    private static String types(TableSpec table) {
        return table.types().stream()
                .map(declared -> Names.key(declared.column().value()) + " "
                        + declared.type().type().name() + " " + declared.type().format())
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    private String whole(Reference other) {
        List<Key> keys = new ArrayList<>(other.spec().written().keySet());
        keys.removeAll(NOT_DECIDING_ROWS);
        return Names.key(other.name()) + "\n"
                + context.tables().identity(other.spec().reference()) + "\n" + written(other.spec(), keys);
    }

    /** Adds the parameters, and the time, that the definition names. */
    private void addValuesUsed(String definition) {
        String text = Names.key(definition);
        context.tables().parameters().forSql().forEach((key, parameter) -> {
            if (Pattern.compile(Pattern.quote("$$" + key) + "(?![\\p{L}\\p{N}_])")
                    .matcher(text)
                    .find()) {
                aspects.put(
                        "the value of the parameter " + key,
                        parameter.value().getClass().getSimpleName() + " " + parameter.text());
            }
        });
        if (Pattern.compile("(?<![\\p{L}_])(sysdate|sessstarttime|systimestamp)\\b")
                .matcher(text)
                .find()) {
            aspects.put("the value of SYSDATE", context.now().toString());
        }
    }
}
