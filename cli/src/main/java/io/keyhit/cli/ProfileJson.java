package io.keyhit.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.keyhit.profile.Count;
import io.keyhit.profile.Profile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A profile as JSON. Each object lists under {@code estimated} those of its numbers that were not counted exactly. */
final class ProfileJson {
    private interface Fields<T> {
        void write(T item) throws IOException;
    }

    private final JsonGenerator json;
    private List<String> estimated = new ArrayList<>();

    private ProfileJson(JsonGenerator json) {
        this.json = json;
    }

    static String of(Profile profile) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            ProfileJson writer = new ProfileJson(json);
            writer.object(profile, writer::profile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    static BigDecimal meanRows(Profile.Groups groups) {
        return rounded((double) groups.rows() / Math.max(1, groups.distinct().value()), 1);
    }

    private static BigDecimal rounded(double value, int places) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, places)), places);
    }

    private void profile(Profile profile) throws IOException {
        objects("tables", profile.tables(), this::table);
        objects("lookups", profile.lookups(), this::lookup);
        field("bad_rows_in_steps", profile.badRows(), this::badRows);
        json.writeStringField("obstacle", profile.obstacle());
    }

    private void table(Profile.TableFacts table) throws IOException {
        json.writeStringField("name", table.name());
        texts("roles", table.roles());
        json.writeNumberField("rows", table.rows());
        field("bad_rows", table.badRows(), this::badRows);
        objects("columns", table.columns(), this::column);
    }

    private void badRows(Profile.BadRows bad) throws IOException {
        json.writeNumberField("count", bad.count());
        texts("examples", bad.examples());
    }

    private void column(Profile.ColumnFacts column) throws IOException {
        json.writeStringField("name", column.name());
        json.writeStringField("type", column.type());
        json.writeBooleanField("inferred", column.inferred());
        json.writeStringField("spelling", column.spelling().isEmpty() ? null : column.spelling());
        json.writeNumberField("nulls", column.nulls());
        count("distinct", column.distinct());
        json.writeNumberField("min_length", column.shortest());
        json.writeNumberField("max_length", column.longest());
        json.writeNumberField("mean_length", rounded(column.meanLength(), 2));
        objects("patterns", column.patterns(), this::frequent);
        objects("commonest", column.commonest(), this::frequent);
        field("misfits", column.misfits(), this::badRows);
    }

    private void frequent(Profile.Frequent frequent) throws IOException {
        json.writeStringField("value", frequent.value());
        count("count", frequent.count());
    }

    private void lookup(Profile.LookupFacts lookup) throws IOException {
        json.writeStringField("name", lookup.name());
        json.writeStringField("table", lookup.table());
        texts("key", lookup.keyNames());
        texts("bounds", lookup.boundNames());
        json.writeNumberField("reference_rows", lookup.rows());
        json.writeNumberField("unmatchable_rows", lookup.unmatchable());
        field("bad_rows", lookup.badRows(), this::badRows);
        field("duplicates", lookup.duplicates(), groups -> {
            count("keys", groups.repeated());
            count("rows", groups.repeatedRows());
            objects("largest", groups.largest(), this::frequent);
        });
        field("overlaps", lookup.overlaps(), overlaps -> {
            count("rows", overlaps.rows());
            json.writeNumberField("empty_ranges", overlaps.empty());
            texts("examples", overlaps.examples());
        });
        field("keys", lookup.keys(), this::keys);
        field("blocks", lookup.blocks(), blocks -> {
            count("count", blocks.distinct());
            figure("mean_rows", meanRows(blocks), blocks.distinct().exact());
            objects("largest", blocks.largest(), this::frequent);
        });
    }

    private void keys(Profile.SharedKeys keys) throws IOException {
        json.writeNumberField("incoming_rows", keys.probes());
        json.writeNumberField("incoming_nulls", keys.nullProbes());
        count("incoming_rows_found", keys.probesFound());
        count("incoming", keys.incoming());
        count("reference", keys.reference());
        count("common", keys.common());
        share("incoming_share", keys.common(), keys.incoming());
        share("reference_share", keys.common(), keys.reference());
        objects("missing", keys.missing(), this::frequent);
        objects("near_misses", keys.nearMisses(), miss -> {
            json.writeStringField("difference", miss.difference());
            count("keys", miss.keys());
            count("rows", miss.rows());
            json.writeStringField("incoming", miss.incoming());
            json.writeStringField("reference", miss.reference());
            json.writeStringField("setting", miss.setting());
        });
    }

    private void share(String name, Count part, Count whole) throws IOException {
        figure(name, rounded((double) part.value() / Math.max(1, whole.value()), 6), part.exact() && whole.exact());
    }

    private void count(String name, Count count) throws IOException {
        figure(name, BigDecimal.valueOf(count.value()), count.exact());
    }

    private void figure(String name, BigDecimal value, boolean exact) throws IOException {
        json.writeNumberField(name, value);
        if (!exact) {
            estimated.add(name);
        }
    }

    private void texts(String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            object(item, fields);
        }
        json.writeEndArray();
    }

    private <T> void field(String name, @Nullable T item, Fields<T> fields) throws IOException {
        json.writeFieldName(name);
        if (item == null) {
            json.writeNull();
        } else {
            object(item, fields);
        }
    }

    private <T> void object(T item, Fields<T> fields) throws IOException {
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
