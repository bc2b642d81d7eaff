package io.keyhit.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Locale;

/** The content of the file that {@code --stats} names. */
public final class StatsJson {
    /** How the content starts, by which earlier figures are known. */
    public static final String START = "\\{\\s*\"rows_read\"";

    private StatsJson() {}

    public static byte[] of(RunStats stats) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(bytes).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("rows_read", stats.rowsRead());
            json.writeNumberField("rows_written", stats.rowsWritten());
            json.writeNumberField("rows_rejected", stats.rowsRejected());
            json.writeNumberField("rows_dropped", stats.rowsDropped());
            writeSeconds(json, "seconds", stats.seconds());
            json.writeObjectFieldStart("lookups");
            for (RunStats.LookupStats lookup : stats.lookups()) {
                write(json, lookup);
            }
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonGenerator json, RunStats.LookupStats lookup) throws IOException {
        json.writeObjectFieldStart(lookup.name());
        json.writeStringField("strategy", lookup.strategy().toString());
        json.writeStringField("cache", lookup.cache().name().toLowerCase(Locale.ROOT));
        json.writeNumberField("reference_rows", lookup.referenceRows());
        json.writeNumberField("bytes", lookup.bytes());
        json.writeNumberField("probes", lookup.probes());
        json.writeNumberField("hits", lookup.hits());
        json.writeNumberField("misses", lookup.misses());
        json.writeNumberField("unmet", lookup.unmet());
        json.writeNumberField("queries", lookup.queries());
        if (lookup.changes() != null) {
            json.writeNumberField("inserted", lookup.changes().inserted());
            json.writeNumberField("updated", lookup.changes().updated());
        }
        writeSeconds(json, "build_seconds", lookup.buildSeconds());
        writeSeconds(json, "probe_seconds", lookup.probeSeconds());
        json.writeEndObject();
    }

    private static void writeSeconds(JsonGenerator json, String name, double seconds) throws IOException {
        json.writeNumberField(name, BigDecimal.valueOf(Math.round(seconds * 1000), 3));
    }
}
