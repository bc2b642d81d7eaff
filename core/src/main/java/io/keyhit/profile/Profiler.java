package io.keyhit.profile;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.Messages;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.plan.DryRun;
import io.keyhit.plan.TypedTable;
import io.keyhit.plan.WatchedLookup;
import io.keyhit.plan.setup.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Profiles a job: reads its references, then takes its source through its steps, and writes nothing. */
public final class Profiler {
    /** The values that all columns of a table count one by one. One side of all lookups samples half as many keys. */
    private static final int MOST_VALUES = 1 << 18;

    /** However small the budget, it counts as many as under 16 MiB. */
    private static final int FEWEST_VALUES = 1 << 15;

    /** A value with the longest label, its pattern, and their slots. */
    private static final int BYTES_A_VALUE = 512;

    private static final int FEWEST_KEYS = 1 << 10;
    private static final int MOST_KEYS = 1 << 16;

    private final DryRun dryRun;
    private final int values;
    private final Map<TypedTable, TableSurvey> tables = new HashMap<>();
    private final Map<WatchedLookup, List<WaySurvey>> ways = new LinkedHashMap<>();

    public static Profile of(Job job, Settings settings, Messages messages) {
        try (Workers workers = new Workers(settings.threads());
                DryRun dryRun = DryRun.of(job, settings, workers, messages)) {
            return new Profiler(dryRun, settings.memory()).profile();
        }
    }

    private Profiler(DryRun dryRun, long budget) {
        this.dryRun = dryRun;
        this.values = Math.clamp(budget / BYTES_A_VALUE, FEWEST_VALUES, MOST_VALUES);
        int count = dryRun.lookups().stream()
                .mapToInt(lookup -> lookup.ways().size())
                .sum();
        int capacity = Math.clamp(values / 2 / Math.max(1, count), FEWEST_KEYS, MOST_KEYS);
        // Types are inferred from a table's first rows, which a scan uses up.
        survey(dryRun.source());
        dryRun.unused().values().forEach(this::survey);
        for (WatchedLookup lookup : dryRun.lookups()) {
            survey(lookup.table());
            ways.put(
                    lookup,
                    lookup.ways().stream()
                            .map(way -> new WaySurvey(lookup, way, capacity))
                            .toList());
        }
    }

    private TableSurvey survey(TypedTable table) {
        return tables.computeIfAbsent(table, unseen -> new TableSurvey(unseen, values));
    }

    private Profile profile() {
        String obstacle = dryRun.load();
        for (WatchedLookup lookup : dryRun.lookupsByNeed()) {
            List<WaySurvey> surveys = requireNonNull(ways.get(lookup));
            lookup.scan(List.copyOf(surveys), survey(lookup.table()));
            surveys.forEach(WaySurvey::watchProbes);
        }
        dryRun.unused().values().forEach(table -> table.scan(survey(table)));
        if (obstacle == null) {
            dryRun.run(survey(dryRun.source()));
        } else {
            dryRun.source().scan(survey(dryRun.source()));
        }
        List<WaySurvey> all = ways.values().stream().flatMap(List::stream).toList();
        all.forEach(WaySurvey::stopWatching);
        return new Profile(
                tableFacts(),
                all.stream().map(way -> way.facts(obstacle == null)).toList(),
                Profile.BadRows.of(dryRun.badRows()),
                obstacle);
    }

    /** A table that the job reads in the same way for several purposes is there once. */
    private List<Profile.TableFacts> tableFacts() {
        List<Profile.TableFacts> all =
                new ArrayList<>(List.of(survey(dryRun.source()).facts("source")));
        dryRun.lookups().forEach(lookup -> all.add(survey(lookup.table()).facts("lookup " + lookup.name())));
        dryRun.unused().forEach((name, table) -> all.add(survey(table).facts("unused lookup " + name)));
        Map<List<Object>, Profile.TableFacts> distinct = new LinkedHashMap<>();
        for (Profile.TableFacts table : all) {
            distinct.merge(
                    List.of(table.name(), table.badRows(), table.columns()),
                    table,
                    (one, other) -> new Profile.TableFacts(
                            one.name(),
                            Stream.concat(one.roles().stream(), other.roles().stream())
                                    .toList(),
                            one.rows(),
                            one.badRows(),
                            one.columns()));
        }
        return List.copyOf(distinct.values());
    }
}
