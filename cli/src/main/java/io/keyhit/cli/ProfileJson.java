package io.keyhit.cli;

import io.keyhit.profile.Count;
import io.keyhit.profile.Profile;
import io.keyhit.storage.JsonText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A profile as JSON. Each object lists under {@code estimated} those of its numbers that were not counted exactly. */
final class ProfileJson {
    private interface Fields<T> {
        void write(T item);
    }

    private final JsonGenerator json;
    private List<String> estimated = new ArrayList<>();

    private ProfileJson(JsonGenerator json) {
        this.json = json;
    }

    static String of(Profile profile) {
        return JsonText.of(json -> {
            ProfileJson writer = new ProfileJson(json);
            writer.object(profile, writer::profile);
        });
    }

    static BigDecimal meanRows(Profile.Groups groups) {
        return rounded((double) groups.rows() / Math.max(1, groups.distinct().value()), 1);
    }

    private static BigDecimal rounded(double value, int places) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, places)), places);
    }

    private void profile(Profile profile) {
        objects("tables", profile.tables(), this::table);
        objects("lookups", profile.lookups(), this::lookup);
        field("bad_rows_in_steps", profile.badRows(), this::badRows);
        json.writeStringProperty("obstacle", profile.obstacle());
    }

    private void table(Profile.TableFacts table) {
        json.writeStringProperty("name", table.name());
        texts("roles", table.roles());
        json.writeNumberProperty("rows", table.rows());
        field("bad_rows", table.badRows(), this::badRows);
        objects("columns", table.columns(), this::column);
    }

    private void badRows(Profile.BadRows bad) {
        json.writeNumberProperty("count", bad.count());
        texts("examples", bad.examples());
    }

    private void column(Profile.ColumnFacts column) {
        json.writeStringProperty("name", column.name());
        json.writeStringProperty("type", column.type());
        json.writeBooleanProperty("inferred", column.inferred());
        json.writeStringProperty("spelling", column.spelling().isEmpty() ? null : column.spelling());
        json.writeNumberProperty("nulls", column.nulls());
        count("distinct", column.distinct());
        json.writeNumberProperty("min_length", column.shortest());
        json.writeNumberProperty("max_length", column.longest());
        json.writeNumberProperty("mean_length", rounded(column.meanLength(), 2));
        objects("patterns", column.patterns(), this::frequent);
        objects("commonest", column.commonest(), this::frequent);
        field("misfits", column.misfits(), this::badRows);
    }

    private void frequent(Profile.Frequent frequent) {
        json.writeStringProperty("value", frequent.value());
        count("count", frequent.count());
    }

    private void lookup(Profile.LookupFacts lookup) {
        json.writeStringProperty("name", lookup.name());
        json.writeStringProperty("table", lookup.table());
        texts("key", lookup.keyNames());
        texts("bounds", lookup.boundNames());
        json.writeNumberProperty("reference_rows", lookup.rows());
        json.writeNumberProperty("unmatchable_rows", lookup.unmatchable());
        field("bad_rows", lookup.badRows(), this::badRows);
        field("duplicates", lookup.duplicates(), groups -> {
            count("keys", groups.repeated());
            count("rows", groups.repeatedRows());
            objects("largest", groups.largest(), this::frequent);
        });
        field("overlaps", lookup.overlaps(), overlaps -> {
            count("rows", overlaps.rows());
            json.writeNumberProperty("empty_ranges", overlaps.empty());
            texts("examples", overlaps.examples());
        });
        field("keys", lookup.keys(), this::keys);
        field("blocks", lookup.blocks(), blocks -> {
            count("count", blocks.distinct());
            figure("mean_rows", meanRows(blocks), blocks.distinct().exact());
            objects("largest", blocks.largest(), this::frequent);
        });
    }

    private void keys(Profile.SharedKeys keys) {
        json.writeNumberProperty("incoming_rows", keys.probes());
        json.writeNumberProperty("incoming_nulls", keys.nullProbes());
        count("incoming_rows_found", keys.probesFound());
        count("incoming", keys.incoming());
        count("reference", keys.reference());
        count("common", keys.common());
        share("incoming_share", keys.common(), keys.incoming());
        share("reference_share", keys.common(), keys.reference());
        objects("missing", keys.missing(), this::frequent);
        objects("near_misses", keys.nearMisses(), miss -> {
            json.writeStringProperty("difference", miss.difference());
            count("keys", miss.keys());
            count("rows", miss.rows());
            json.writeStringProperty("incoming", miss.incoming());
            json.writeStringProperty("reference", miss.reference());
            json.writeStringProperty("setting", miss.setting());
        });
    }

    private void share(String name, Count part, Count whole) {
        figure(name, rounded((double) part.value() / Math.max(1, whole.value()), 6), part.exact() && whole.exact());
    }

    private void count(String name, Count count) {
        figure(name, BigDecimal.valueOf(count.value()), count.exact());
    }

    private void figure(String name, BigDecimal value, boolean exact) {
        json.writeNumberProperty(name, value);
        if (!exact) {
            estimated.add(name);
        }
    }

    private void texts(String name, List<String> texts) {
        json.writeName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private <T> void objects(String name, List<T> items, Fields<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            object(item, fields);
        }
        json.writeEndArray();
    }

    private <T> void field(String name, @Nullable T item, Fields<T> fields) {
        json.writeName(name);
        if (item == null) {
            json.writeNull();
        } else {
            object(item, fields);
        }
    }

    private <T> void object(T item, Fields<T> fields) {
        List<String> outer = estimated;
        estimated = new ArrayList<>();
        json.writeStartObject();
        fields.write(item);
        if (!estimated.isEmpty()) {
            texts("estimated", estimated);
        }
        json.writeEndObject();
        estimated = outer;
    }
}
