package io.keyhit.job;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.Wording;
import io.keyhit.value.TimeFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A declared type, with the format of a date or timestamp if it names one. */
public record TypeSpec(Type type, @Nullable TimeFormat format) {
    private static final Map<String, Type> TYPES = new LinkedHashMap<>();

    static {
        for (Type type : List.of(Type.TEXT, Type.NUMBER, Type.INTEGER, Type.BOOLEAN, Type.DATE, Type.TIMESTAMP)) {
            TYPES.put(Names.key(type.name()), type);
        }
    }

    static List<String> names() {
        return List.copyOf(TYPES.keySet());
    }

    static TypeSpec parse(Text written) {
        String text = written.value().strip();
        String name = text.contains(" ") ? text.substring(0, text.indexOf(' ')) : text;
        String format = text.substring(name.length()).strip();
        Type type = TYPES.get(Names.key(name));
        if (type == null) {
            throw written.place().mistake("there is no type " + name + ". " + Wording.suggest(name, TYPES.keySet()));
        }
        if (!format.isEmpty() && !type.isTime()) {
            throw written.place().mistake("only a date or a timestamp takes a format. Write " + name + " alone.");
        }
        try {
            return new TypeSpec(type, format.isEmpty() ? null : TimeFormat.of(format));
        } catch (IllegalArgumentException e) {
            throw written.place().mistake(requireNonNull(e.getMessage()));
        }
    }
}
