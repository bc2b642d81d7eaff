package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/** A declared connection. {@code driver} is the path of a jar, for a driver that is not bundled. */
public record ConnectionSpec(
        Text name,
        Text url,
        @Nullable Text user,
        @Nullable Text password,
        @Nullable Text driver) {
    @Override
    public String toString() {
        return "connection " + name;
    }
}
