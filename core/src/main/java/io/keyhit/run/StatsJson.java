package io.keyhit.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.storage.JsonText;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The content of the file that {@code --stats} names. */
public final class StatsJson {
    /** How the content starts, by which earlier figures are known. */
    public static final String START = "\\{\\s*\"rows_read\"";

    private StatsJson() {}

    /** {@code error} is the message of a run whose {@code exit} is not 0. */
    public static byte[] of(RunStats stats, int exit, @Nullable String error) {
        return JsonText.of(json -> {
                    json.writeStartObject();
                    json.writeNumberProperty("rows_read", stats.rowsRead());
                    json.writeNumberProperty("rows_written", stats.rowsWritten());
                    json.writeNumberProperty("rows_rejected", stats.rowsRejected());
                    json.writeNumberProperty("rows_dropped", stats.rowsDropped());
                    writeSeconds(json, "seconds", stats.seconds());
                    json.writeStringProperty("status", exit == 0 ? "done" : "failed");
                    json.writeNumberProperty("exit", exit);
                    json.writeStringProperty("error", exit == 0 ? null : error);
                    json.writeObjectPropertyStart("lookups");
                    for (RunStats.LookupStats lookup : stats.lookups()) {
                        write(json, lookup);
                    }
                    json.writeEndObject();
                    json.writeEndObject();
                })
                .getBytes(UTF_8);
    }

    private static void write(JsonGenerator json, RunStats.LookupStats lookup) {
        json.writeObjectPropertyStart(lookup.name());
        json.writeStringProperty("strategy", lookup.strategy().toString());
        json.writeStringProperty("cache", lookup.cache().name().toLowerCase(Locale.ROOT));
        json.writeNumberProperty("reference_rows", lookup.referenceRows());
        json.writeNumberProperty("bytes", lookup.bytes());
        json.writeNumberProperty("probes", lookup.probes());
        json.writeNumberProperty("hits", lookup.hits());
        json.writeNumberProperty("misses", lookup.misses());
        json.writeNumberProperty("unmet", lookup.unmet());
        json.writeNumberProperty("queries", lookup.queries());
        if (lookup.changes() != null) {
            json.writeNumberProperty("inserted", lookup.changes().inserted());
            json.writeNumberProperty("updated", lookup.changes().updated());
        }
        writeSeconds(json, "build_seconds", lookup.buildSeconds());
        writeSeconds(json, "probe_seconds", lookup.probeSeconds());
        json.writeEndObject();
    }

    private static void writeSeconds(JsonGenerator json, String name, double seconds) {
        json.writeNumberProperty(name, BigDecimal.valueOf(Math.round(seconds * 1000), 3));
    }
}
