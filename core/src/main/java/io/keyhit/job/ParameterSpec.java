package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/**
 * A declared parameter. Without a default it is required.
 *
 * @param quoted whether its default was written in quotes
 * @param secret whether a password or a URL takes its value, which no message may then show
 */
public record ParameterSpec(
        Text name, @Nullable TypeSpec type, @Nullable Text defaultValue, boolean quoted, boolean secret) {}
