package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Node} as the kind of value that its key takes. */
final class Values {
    static final Map<String, Boolean> TRUTHS = Map.of("true", true, "yes", true, "false", false, "no", false);

    private Values() {}

    static Node.Scalar scalar(Node node, Object key) {
        if (!(node instanceof Node.Scalar scalar)) {
            throw node.place().mistake(key + " takes one value, not a list or a mapping. " + Code.QUOTING_HINT);
        }
        if (scalar.isAbsent()) {
            throw node.place().mistake(key + " has no value. " + Code.QUOTING_HINT);
        }
        return scalar;
    }

    static Text text(Node node, Object key) {
        return new Text(scalar(node, key).text(), node.place());
    }

    /** A value, or null where none is written. */
    static @Nullable Text optionalText(Node node, Object key) {
        return isAbsent(node) ? null : text(node, key);
    }

    static boolean isAbsent(Node node) {
        return node instanceof Node.Scalar scalar && scalar.isAbsent();
    }

    static boolean isQuoted(Node node) {
        return node instanceof Node.Scalar scalar
                && (scalar.style() == Node.Style.SINGLE_QUOTED || scalar.style() == Node.Style.DOUBLE_QUOTED);
    }

    static Text name(Node node, Object key) {
        String name = scalar(node, key).text().strip();
        if (name.isEmpty()) {
            throw node.place().mistake(key + " needs a name.");
        }
        return new Text(name, node.place());
    }

    /** A list, where a list of one may be written as the item alone. */
    static List<Node> items(Node node) {
        return node instanceof Node.Sequence sequence ? sequence.items() : List.of(node);
    }

    /** A list of names, which may also be one value with commas between them. */
    static List<Text> names(Node node, Key key) {
        List<Text> names = new ArrayList<>();
        if (!(node instanceof Node.Scalar)) {
            for (Node item : items(node)) {
                names.add(name(item, key));
            }
            return names;
        }
        String text = scalar(node, key).text();
        boolean quoted = false;
        for (int start = 0, at = 0; at <= text.length() && !text.isEmpty(); at++) {
            if (at == text.length() || (text.charAt(at) == ',' && !quoted)) {
                names.add(name(new Node.Scalar(text.substring(start, at), node.place()), key));
                start = at + 1;
            } else if (text.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return names;
    }

    /** The entries of a mapping, none of whose keys is repeated. */
    static List<Node.Entry> entries(Node node, Object key) {
        if (!(node instanceof Node.Mapping mapping)) {
            throw node.place().mistake(key + " takes a mapping: lines of 'key: value', with a space after each colon.");
        }
        Map<String, Place> seen = new HashMap<>();
        for (Node.Entry entry : mapping.entries()) {
            Place first =
                    seen.putIfAbsent(Names.key(entry.key().text()), entry.key().place());
            if (first != null) {
                throw entry.key()
                        .place()
                        .mistake(entry.key().text() + " is repeated; it is also at " + first + ". Keep one of them."
                                + splitHint(entry));
            }
        }
        return mapping.entries();
    }

    /** A key without a value is what YAML makes of the text after a comma in braces. */
    static String splitHint(Node.Entry entry) {
        return isAbsent(entry.value()) ? " " + Code.QUOTING_HINT : "";
    }

    /** A term of a match, in which a quoted name can only be a name. */
    static Code term(Node node, Object key) {
        Node.Scalar scalar = scalar(node, key);
        return new Code(scalar.text(), scalar.place(), scalar.style(), scalar.joinsLines());
    }

    /** An expression, unless YAML has eaten quotes that it needed or it lacks some. */
    static Code expression(Node node, Object key) {
        Code code = term(node, key);
        String text = code.text().strip();
        boolean lostQuotes = code.style() == Node.Style.SINGLE_QUOTED
                && (text.matches("[\\p{L}_][\\p{L}\\p{N}_]*+")
                        || text.codePoints().noneMatch(Character::isLetter));
        boolean lacksQuotes = code.style() != Node.Style.VERBATIM
                && !text.isEmpty()
                && Character.isDigit(text.charAt(0))
                && text.matches(
                        "0[0-9]++(\\.[0-9]*+)?|([0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2}[-/][0-9]{1,2}[-/][0-9]{4})([ T][0-9:.]++)?");
        if (lostQuotes || lacksQuotes) {
            throw code.place()
                    .mistake(key + " is an expression, and "
                            + (lostQuotes ? "YAML removes its single quotes" : text + " would be computed as a number")
                            + ". For the text, write \"'" + code.text() + "'\".");
        }
        return code;
    }

    static List<Assignment> assignments(Node node, Key key) {
        List<Assignment> assignments = new ArrayList<>();
        for (Node.Entry entry : entries(node, key)) {
            assignments.add(new Assignment(
                    name(entry.key(), key),
                    expression(entry.value(), entry.key().text())));
        }
        return assignments;
    }

    static String flatten(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.text().length() + "'" + scalar.text();
        }
        if (node instanceof Node.Supplied) {
            return "supplied";
        }
        StringJoiner flat = new StringJoiner(",", "(", ")");
        if (node instanceof Node.Mapping mapping) {
            for (Node.Entry entry : mapping.entries()) {
                flat.add(flatten(entry.key()) + ":" + flatten(entry.value()));
            }
            return flat.toString();
        }
        for (Node item : items(node)) {
            flat.add(flatten(item));
        }
        return items(node).size() == 1 ? flatten(items(node).get(0)) : flat.toString();
    }

    static <E extends Enum<E>> E choice(Node node, Key key, Class<E> type) {
        String written = scalar(node, key).text();
        for (Enum<?> choice : ((Shape.Choice) key.shape()).constants()) {
            if (Names.same(choice.name(), written)) {
                return type.cast(choice);
            }
        }
        throw node.place()
                .mistake(key + " cannot be " + Wording.quote(written) + ". It is one of: " + Wording.list(key.choices())
                        + ".");
    }

    static boolean flag(Node node, Key key) {
        String written = scalar(node, key).text();
        Boolean truth = TRUTHS.get(Names.key(written));
        if (truth == null) {
            throw node.place().mistake(key + " is true or false, not " + Wording.quote(written) + ".");
        }
        return truth;
    }

    static long count(Node node, Key key) {
        String text = scalar(node, key).text().strip();
        if (!text.matches("[0-9]{1,18}")) {
            throw node.place().mistake(key + " takes a whole number from 0, not " + Wording.quote(text) + ".");
        }
        return Long.parseLong(text);
    }
}
