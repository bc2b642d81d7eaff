package io.keyhit.migrate.graph;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import java.util.List;

/** A transformation's port, or a field of a source or a target. */
public record Port(Element field) {
    public String name() {
        return field.name();
    }

    public String key() {
        return Names.key(name());
    }

    /** Whether its type has the word, such as {@code INPUT} or {@code MASTER}. */
    public boolean is(String word) {
        return List.of(field.get("PORTTYPE").split("/", -1)).contains(word);
    }

    public boolean isVariable() {
        return is("LOCAL VARIABLE");
    }

    public boolean hasRole(String role) {
        return field.is("EXPRESSIONTYPE", role);
    }

    public String expression() {
        return field.get("EXPRESSION");
    }

    public String group() {
        return field.get("GROUP");
    }

    /** The default that its designer has set, or empty. */
    public String defaultValue() {
        String value = field.get("DEFAULTVALUE").strip();
        return value.matches("(?i)ERROR\\s*\\(\\s*'transformation error'\\s*\\)|NULL") ? "" : value;
    }
}
