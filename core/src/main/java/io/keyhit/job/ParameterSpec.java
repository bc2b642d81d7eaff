package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/** A declared parameter. Without a default it is required. It is {@code quoted} if YAML has its default in quotes. */
public record ParameterSpec(
        Text name, @Nullable TypeSpec type, @Nullable Text defaultValue, boolean quoted) {}
