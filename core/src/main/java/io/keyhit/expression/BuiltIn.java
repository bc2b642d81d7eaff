package io.keyhit.expression;

import java.util.Arrays;

/**
 * A function of the expression language: all that the binder and the manual know of it.
 *
 * @param signature as in {@code SUBSTR(text, start [, length])}, which also gives the name and the number of arguments:
 *     those in square brackets are optional, and {@code ...} allows any number more
 * @param description a sentence or two for the manual
 */
public record BuiltIn(String signature, String description, Definition definition) {
    /** Checks one call's arguments and makes its evaluator. */
    public interface Definition {
        Bound bind(Invocation call);
    }

    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    public boolean accepts(int arguments) {
        String parameters = signature.substring(signature.indexOf('(') + 1, signature.length() - 1);
        String required = parameters.contains("[") ? parameters.substring(0, parameters.indexOf('[')) : parameters;
        return arguments >= count(required) && (parameters.contains("...") || arguments <= count(parameters));
    }

    private static long count(String parameters) {
        return Arrays.stream(parameters.split(",", -1))
                .filter(part -> part.chars().anyMatch(Character::isLetter))
                .count();
    }
}
