package io.keyhit.job;

import io.keyhit.error.Place;
import java.io.Serializable;

/** Something that the user wrote, such as a name or a path, and where. */
public record Text(String value, Place place) implements Serializable {
    @Override
    public String toString() {
        return value;
    }
}
