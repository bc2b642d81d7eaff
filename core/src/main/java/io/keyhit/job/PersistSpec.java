package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lookup's {@code persist} and {@code refresh}. With no age, no query and not {@code manual}, the cache is rebuilt when a
 * file has changed.
 *
 * @param connection where the query runs
 */
public record PersistSpec(
        Text name,
        @Nullable Duration age,
        @Nullable Text query,
        @Nullable Text connection,
        boolean manual,
        Place place) {
    public boolean followsFiles() {
        return age == null && query == null && !manual;
    }

    /** Checks a cache's name, which becomes that of a file. */
    public static Text checkedName(Text name) {
        if (!name.value().matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,59}")) {
            throw name.place()
                    .mistake("a cache's name is up to 60 letters, digits and the signs _ . -, not "
                            + Wording.quote(name.value()) + ". Its folder is set with --cache-dir.");
        }
        return name;
    }

    static @Nullable PersistSpec read(Section lookup, Connections connections) {
        Text written = lookup.name(Key.PERSIST);
        if (written == null) {
            lookup.refuse(List.of(Key.REFRESH), "says when a persistent cache is rebuilt. Name that cache in persist.");
            return null;
        }
        if (Names.key(written.value()).matches("true|false|yes|no|on|off")) {
            throw written.place()
                    .mistake("persist takes a name for the cache, as in persist: customers, and not " + written
                            + ". For no persistent cache, leave it out.");
        }
        Text name = checkedName(written);
        Place place = lookup.place(lookup.has(Key.REFRESH) ? Key.REFRESH : Key.PERSIST);
        if (!lookup.has(Key.REFRESH)) {
            return new PersistSpec(name, null, null, null, false, place);
        }
        if (lookup.get(Key.REFRESH) instanceof Node.Mapping mapping) {
            Section refresh = new Section(mapping, "refresh", Part.REFRESH);
            Text connection =
                    connections.namedBy(refresh.has(Key.CONNECTION) || !lookup.has(Key.CONNECTION) ? refresh : lookup);
            return new PersistSpec(
                    name, null, Values.text(refresh.get(Key.QUERY), Key.QUERY), connection, false, place);
        }
        String rule =
                Names.key(Values.text(lookup.get(Key.REFRESH), Key.REFRESH).value());
        if (!rule.matches("manual|[0-9]{1,9} ?[smhd]")) {
            throw place.mistake("refresh cannot be " + Wording.quote(rule)
                    + ". It is manual, an age such as 30m, 12h or 7d, or {query: SQL}.");
        }
        Duration age = rule.equals("manual")
                ? null
                : Duration.parse((rule.endsWith("d") ? "P" : "PT") + rule.replace(" ", ""));
        return new PersistSpec(name, age, null, null, age == null, place);
    }
}
