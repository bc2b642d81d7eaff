package io.keyhit.job;

import io.keyhit.data.Limits;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Turns YAML into {@link Node}s. It works from the parser's events, so no scalar is ever given a type. */
final class YamlDocument {
    private static final int DEEPEST = 64;

    private static final String QUOTE_PASSWORD =
            "Put a password in single quotes, or keep it in a variable and write \"${NAME}\".";

    private record Anchored(Node node, long size) {}

    private final String name;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();

    /** The anchors on passwords that no alias has used, which are most likely the passwords' own start. */
    private final Map<String, Place> idleAnchors = new LinkedHashMap<>();
    /** The parameters that a password or a URL takes, by {@link Names#key}. */
    private final Set<String> secretParameters;
    /** Whether what is being read declares one of those. */
    private boolean inSecretParameter;
    /** The characters so far, with each alias counted as what it stands for. */
    private long size;

    private YamlDocument(String name, String text, Set<String> secretParameters) {
        this.name = name;
        this.secretParameters = secretParameters;
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Limits.JOB_FILE_BYTES + 1)
                .setBufferSize(text.length() + 16)
                .build();
        this.events = new Parse(settings).parseString(text).iterator();
    }

    static Node parse(String name, String text) {
        Set<String> secrets = secretParameters(text);
        try {
            return new YamlDocument(name, text, secrets).document();
        } catch (MarkedYamlEngineException e) {
            // The parser's words quote what it has stopped at.
            boolean secret = text.lines()
                    .skip(line(e.getProblemMark()) - 1)
                    .limit(1)
                    .anyMatch(line -> namesPassword(line) || maySet(secrets, line));
            throw Place.line(name, line(e.getProblemMark()))
                    .mistake("this is not valid YAML" + (secret ? "" : ": " + e.getProblem())
                            + ". Check the indentation (spaces, not tabs). "
                            + (secret ? QUOTE_PASSWORD : Code.QUOTING_HINT));
        } catch (YamlEngineException e) {
            throw new Place(name).mistake("this is not valid YAML: " + e.getMessage());
        }
    }

    /** This goes by lines, since it has to work on text that is not valid YAML. */
    private static Set<String> secretParameters(String text) {
        Set<String> names = new HashSet<>();
        if (text.contains("${")) {
            text.lines()
                    .filter(line -> namesPassword(line) || line.contains("url:"))
                    .forEach(line -> names.addAll(Variables.in(line)));
        }
        return names;
    }

    private static boolean maySet(Set<String> parameters, String line) {
        String lower = Names.key(line);
        return parameters.stream().anyMatch(name -> lower.contains(name + ":") || lower.startsWith(Key.DEFAULT + ":"));
    }

    private static boolean namesPassword(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return lower.contains("passw") || lower.contains("pwd");
    }

    /** Refuses a password whose first sign means something to YAML, without repeating it. */
    private void checkPassword(Event event) {
        if (event instanceof AliasEvent alias
                && !anchors.containsKey(alias.getAlias().getValue())) {
            throw misread(place(event), "* for an alias");
        }
        if (event instanceof ScalarEvent scalar) {
            if (scalar.getTag().isPresent() && !scalar.getTag().get().equals(Tag.STR.getValue())) {
                throw misread(place(event), "! for a tag");
            }
            if (scalar.getAnchor().isPresent()) {
                idleAnchors.put(scalar.getAnchor().get().getValue(), place(event));
            }
        }
    }

    private static KeyhitException misread(Place place, String how) {
        return place.mistake("YAML takes the password's " + how + ". " + QUOTE_PASSWORD);
    }

    private Node document() {
        events.next();
        if (events.next().getEventId() != Event.ID.DocumentStart) {
            throw new Place(name).mistake("the job file is empty. A job needs at least a source.");
        }
        Node root = node(events.next(), 0);
        events.next();
        Event after = events.next();
        if (after.getEventId() != Event.ID.StreamEnd) {
            throw place(after).mistake("a second YAML document starts here. A job file holds one job.");
        }
        if (!idleAnchors.isEmpty()) {
            throw misread(idleAnchors.values().iterator().next(), "& for an anchor");
        }
        return root;
    }

    private Node node(Event event, int depth) {
        Place place = place(event);
        if (depth > DEEPEST) {
            throw place.mistake("lists and mappings are nested more than " + DEEPEST + " deep, which no job needs.");
        }
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw place.mistake(
                        "the alias *" + alias.getAlias().getValue() + " has no anchor above it. " + Code.QUOTING_HINT);
            }
            idleAnchors.remove(alias.getAlias().getValue());
            grow(anchored.size(), place);
            return anchored.node();
        }
        long before = size;
        grow(1, place);
        Node node = event instanceof ScalarEvent scalar
                ? scalar(scalar, place)
                : event.getEventId() == Event.ID.SequenceStart ? sequence(place, depth) : mapping(place, depth);
        if (((NodeEvent) event).getAnchor().isPresent()) {
            anchors.put(((NodeEvent) event).getAnchor().get().getValue(), new Anchored(node, size - before));
        }
        return node;
    }

    private Node.Scalar scalar(ScalarEvent event, Place place) {
        if (event.getTag().isPresent() && event.getTag().get().startsWith("!")) {
            throw place.mistake("YAML takes " + event.getTag().get() + " for a tag. " + Code.QUOTING_HINT);
        }
        grow(event.getValue().length(), place);
        Node.Style style = event.isPlain()
                ? Node.Style.PLAIN
                : event.isSQuoted()
                        ? Node.Style.SINGLE_QUOTED
                        : event.isDQuoted()
                                ? Node.Style.DOUBLE_QUOTED
                                : event.isFolded() ? Node.Style.FOLDED : Node.Style.VERBATIM;
        long lineBreaks = line(event.getEndMark()) - line(event.getStartMark());
        boolean joinsLines = style != Node.Style.VERBATIM && lineBreaks > (style == Node.Style.FOLDED ? 2 : 0);
        return new Node.Scalar(event.getValue(), place, style, joinsLines);
    }

    private Node sequence(Place place, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.SequenceEnd; event = events.next()) {
            items.add(node(event, depth + 1));
        }
        return new Node.Sequence(items, place);
    }

    private Node mapping(Place place, int depth) {
        List<Node.Entry> entries = new ArrayList<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.MappingEnd; event = events.next()) {
            if (!(node(event, depth + 1) instanceof Node.Scalar key)) {
                throw place(event).mistake("a key must be a name, not a list or a mapping. " + Code.QUOTING_HINT);
            }
            Event value = events.next();
            boolean outer = inSecretParameter;
            inSecretParameter |= secretParameters.contains(Names.key(ParameterFile.withoutDollars(key.text())));
            if (inSecretParameter || namesPassword(key.text())) {
                checkPassword(value);
            }
            entries.add(new Node.Entry(key, node(value, depth + 1)));
            inSecretParameter = outer;
        }
        return new Node.Mapping(entries, place);
    }

    private void grow(long characters, Place place) {
        size += characters;
        if (size > 2L * Limits.JOB_FILE_BYTES) {
            throw place.mistake("with its aliases expanded, the job is past the limit of 16 MiB.");
        }
    }

    private Place place(Event event) {
        return Place.line(name, line(event.getStartMark()));
    }

    private static long line(Optional<Mark> mark) {
        return mark.isPresent() ? mark.get().getLine() + 1L : 1;
    }
}
