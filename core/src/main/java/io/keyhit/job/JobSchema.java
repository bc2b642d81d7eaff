package io.keyhit.job;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The JSON Schema of a job file, for editors. It knows keys, shapes and choices, and passes every job that {@link
 * JobReader} does. Which keys need or exclude each other is left to that.
 */
public final class JobSchema {
    private JobSchema() {}

    /** As maps, lists, strings, numbers and booleans. */
    public static Map<String, Object> create() {
        Map<String, Object> definitions = new LinkedHashMap<>();
        for (Part part : Part.values()) {
            if (part != Part.JOB) {
                definitions.put(nameOf(part), mapping(part));
            }
        }
        Map<String, Object> schema = new LinkedHashMap<>();
        // The draft that editors know best.
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "Keyhit job");
        schema.putAll(mapping(Part.JOB));
        schema.put("definitions", definitions);
        return schema;
    }

    private static Map<String, Object> mapping(Part part) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key key : part.keys()) {
            Part.Meaning meaning = part.meaningOf(key);
            Map<String, Object> property = object("description", meaning.help());
            Map<String, Object> shape = of(meaning.shape());
            // In this draft, whatever stands beside a reference is ignored.
            property.putAll(shape.containsKey("$ref") ? object("allOf", List.of(shape)) : shape);
            properties.put(key.toString(), property);
        }
        return object("type", "object", "properties", properties, "additionalProperties", false);
    }

    private static Map<String, Object> of(Shape shape) {
        if (shape instanceof Shape.Keys keys) {
            return object("$ref", "#/definitions/" + nameOf(keys.part()));
        }
        if (shape instanceof Shape.ListOf list) {
            return anyOf(of(list.item()), object("type", "array", "items", of(list.item())));
        }
        if (shape instanceof Shape.MapOf map) {
            return object("type", "object", "additionalProperties", of(map.value()));
        }
        if (shape instanceof Shape.Either either) {
            return anyOf(of(either.one()), of(either.other()));
        }
        if (shape instanceof Shape.Choice choice) {
            return anyOf(object("enum", choice.names()), word(choice.names(), ""));
        }
        return switch ((Shape.Scalar) shape) {
            // An editor types 007, true and NULL, which to Keyhit are all text.
            case VALUE -> object("type", List.of("string", "number", "boolean", "null"));
            case BOOLEAN -> anyOf(object("type", "boolean"), word(Values.TRUTHS.keySet(), ""));
            case COUNT -> anyOf(object("type", "integer", "minimum", 0), text("[0-9]+"));
            case TYPE_NAME -> anyOf(object("enum", TypeSpec.names()), word(TypeSpec.names(), "( .*)?"));
        };
    }

    /** Patterns have no flag for ignoring letter case. */
    private static Map<String, Object> word(Collection<String> words, String rest) {
        return text(words.stream()
                .sorted()
                .map(word -> word.chars()
                        .mapToObj(letter -> "[" + (char) letter + Character.toUpperCase((char) letter) + "]")
                        .collect(joining()))
                .collect(joining("|", "(", ")" + rest)));
    }

    private static Map<String, Object> text(String pattern) {
        return object("type", "string", "pattern", "^\\s*" + pattern + "\\s*$");
    }

    private static Map<String, Object> anyOf(Object one, Object other) {
        return object("anyOf", List.of(one, other));
    }

    /** Unlike {@code Map.of}, it keeps the order, so every build gives the same file. */
    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            object.put((String) namesAndValues[at], namesAndValues[at + 1]);
        }
        return object;
    }

    private static String nameOf(Part part) {
        return part.name().toLowerCase(Locale.ROOT);
    }
}
