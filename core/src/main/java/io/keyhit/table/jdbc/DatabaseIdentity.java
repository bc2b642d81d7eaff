package io.keyhit.table.jdbc;

import io.keyhit.storage.Publication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What tells a connection's database from others, in any job. It holds no password.
 *
 * @param storage is equal for connections that reach the same tables, whoever they log in as; locks go by it
 * @param view is equal for those to which each name and each query also means the same; caches and transactions go by it
 */
public record DatabaseIdentity(String storage, String view) {
    private static final Pattern DATABASE_OPTION = Pattern.compile("(?i)[;?&]database(?:name)?=[^;&]*");

    /** {@code scope} is where a session starts, if the URL may not tell. */
    static DatabaseIdentity of(Endpoint endpoint, @Nullable Path file, String scope) {
        String url = endpoint.withoutSecrets();
        String address = url.split("[;?]", 2)[0];
        String options = url.substring(address.length());
        String storage = file != null
                ? real(file)
                : DATABASE_OPTION
                        .matcher(options)
                        .results()
                        .map(MatchResult::group)
                        .collect(Collectors.joining("", address, ""));
        return new DatabaseIdentity(
                storage, storage + options + (endpoint.user() == null ? "" : " " + endpoint.user()) + scope);
    }

    private static String real(Path file) {
        try {
            return Publication.destination(file).toString();
        } catch (IOException e) {
            // Whoever opens it reports that. A pinned cache does not need it.
            return file.toAbsolutePath().normalize().toString();
        }
    }
}
