package io.keyhit.job;

import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A declared connection. {@code driver} is the path of a jar, for a driver that is not bundled. A
 * {@code dataSource} takes the place of all the rest.
 */
public record ConnectionSpec(
        Text name,
        Text url,
        @Nullable Text user,
        @Nullable Text password,
        @Nullable Text driver,
        @Nullable DataSource dataSource) {
    @Override
    public String toString() {
        return "connection " + name;
    }
}
