package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/** A job's {@code connections}. */
final class Connections {
    static final List<Key> KEYS = List.of(Key.URL, Key.USER, Key.PASSWORD, Key.DRIVER);

    private final List<ConnectionSpec> declared = new ArrayList<>();

    Connections(Section job) {
        for (Node.Entry entry : job.entries(Key.CONNECTIONS)) {
            Text name = Values.name(entry.key(), "a connection");
            Section connection = Section.secret(entry.value(), "connection " + name, Part.CONNECTION);
            if (connection.get(Key.URL) instanceof Node.Supplied supplied) {
                declared.add(new ConnectionSpec(
                        name, new Text("", supplied.place()), null, null, null, (DataSource) supplied.value()));
                continue;
            }
            declared.add(new ConnectionSpec(
                    name,
                    Values.name(connection.get(Key.URL), Key.URL),
                    connection.text(Key.USER),
                    connection.has(Key.PASSWORD)
                            ? Values.optionalText(connection.get(Key.PASSWORD), Key.PASSWORD)
                            : null,
                    connection.text(Key.DRIVER),
                    null));
        }
    }

    /** The variables in passwords, and in URLs, any part of which may be a password. */
    Set<String> secretVariables() {
        Set<String> names = new HashSet<>();
        for (ConnectionSpec connection : declared) {
            names.addAll(Variables.in(connection.url().value()));
            if (connection.password() != null) {
                names.addAll(Variables.in(connection.password().value()));
            }
        }
        return names;
    }

    List<ConnectionSpec> all() {
        return declared;
    }

    /** The name in a section's {@code connection}, which must be a declared one. */
    Text namedBy(Section section) {
        Text name = Values.name(section.get(Key.CONNECTION), Key.CONNECTION);
        List<String> names = new ArrayList<>();
        for (ConnectionSpec connection : declared) {
            if (Names.same(connection.name().value(), name.value())) {
                return name;
            }
            names.add(connection.name().value());
        }
        throw name.place()
                .mistake(
                        name.value().contains(":")
                                ? "connection takes a name. Declare the URL under connections, as in connections: {db: {url: ...}}."
                                : "there is no connection " + name + " under connections. "
                                        + Wording.suggest(name.value(), names));
    }
}
