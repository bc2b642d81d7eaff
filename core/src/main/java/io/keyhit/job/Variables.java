package io.keyhit.job;

import io.keyhit.data.Names;
import java.util.HashSet;
import java.util.Set;

/** Finds the names that a job writes as <code>${NAME}</code>. Each set holds {@link Names#key}s. */
public final class Variables {
    private Variables() {}

    public static Set<String> in(String text) {
        Set<String> names = new HashSet<>();
        for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", start + 1)) {
            int end = start + 2;
            while (end < text.length() && text.charAt(end) != '}' && !text.startsWith("${", end)) {
                end++;
            }
            if (text.startsWith("}", end)) {
                names.add(Names.key(text.substring(start + 2, end)));
            }
        }
        return names;
    }

    public static Set<String> in(Node node) {
        Set<String> names = new HashSet<>();
        if (node instanceof Node.Scalar scalar) {
            names.addAll(in(scalar.text()));
        } else if (node instanceof Node.Sequence list) {
            for (Node item : list.items()) {
                names.addAll(in(item));
            }
        } else if (node instanceof Node.Mapping mapping) {
            for (Node.Entry entry : mapping.entries()) {
                names.addAll(in(entry.value()));
            }
        }
        return names;
    }
}
