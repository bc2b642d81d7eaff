package io.keyhit.migrate.graph;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source, a transformation or a target in one mapping, with what the session says of it. */
public final class Instance {
    public static final String SOURCE = "Source Definition";
    public static final String TARGET = "Target Definition";
    public static final String LOOKUP = "Lookup Procedure";

    /** Where an input comes from. */
    public record Link(Instance from, Port port) {}

    private final String scope;
    private final Element use;
    private final Element definition;
    private final String type;
    private final Map<String, Port> ports = new LinkedHashMap<>();
    private final Map<String, Link> inputs = new LinkedHashMap<>();
    private final Properties properties = new Properties();
    private Element flatFile;
    private String extension = "";
    private String connection = "";

    /** {@code scope} is empty, or the path of the mapplet that it is in, ending with a dot. */
    Instance(String scope, Element use, Element definition) {
        this.scope = scope;
        this.use = use;
        this.definition = definition;
        this.flatFile = definition.first("FLATFILE");
        this.type = definition.get("TEMPLATENAME").isEmpty()
                ? use.get("TRANSFORMATION_TYPE")
                : definition.get("TEMPLATENAME");
        String field = type.equals(SOURCE) ? "SOURCEFIELD" : type.equals(TARGET) ? "TARGETFIELD" : "TRANSFORMFIELD";
        for (Element port : definition.all(field)) {
            ports.putIfAbsent(Names.key(port.name()), new Port(port));
        }
        properties.add(definition);
        properties.add(use);
    }

    void link(Port port, Link from) {
        inputs.put(port.key(), from);
    }

    /** Applies what a session or a workflow says of it. */
    void override(Element settings) {
        properties.add(settings);
        List<Element> partitions = settings.all("PARTITION");
        partitions.stream().limit(1).forEach(properties::add);
        if (partitions.stream()
                .skip(1)
                .anyMatch(partition -> !partition.all("ATTRIBUTE").isEmpty())) {
            throw new Refusal("its partitions have settings of their own.").in(name());
        }
        flatFile = settings.first("FLATFILE").exists() ? settings.first("FLATFILE") : flatFile;
        extension = settings.get("SUBTYPE").isEmpty() ? extension : settings.get("SUBTYPE");
        Element reference = settings.first("CONNECTIONREFERENCE");
        String named = reference.get(reference.get("VARIABLE").isEmpty() ? "CONNECTIONNAME" : "VARIABLE");
        connection = named.isEmpty() ? connection : named;
    }

    public String name() {
        return scope + use.name();
    }

    public String scope() {
        return scope;
    }

    public String type() {
        return type;
    }

    public Element definition() {
        return definition;
    }

    /** The names, within its scope, of the sources that a qualifier reads. */
    public List<String> associatedSources() {
        return use.all("ASSOCIATED_SOURCE_INSTANCE").stream().map(Element::name).toList();
    }

    public List<Port> ports() {
        return List.copyOf(ports.values());
    }

    /** Those whose type has the word. */
    public List<Port> ports(String word) {
        return ports.values().stream().filter(port -> port.is(word)).toList();
    }

    public @Nullable Port findPort(String name) {
        return ports.get(Names.key(name));
    }

    public Port port(String name) {
        Port port = findPort(name);
        if (port == null) {
            throw new Refusal("it has no port " + name + ".").in(name());
        }
        return port;
    }

    public @Nullable Link linkTo(Port port) {
        return inputs.get(port.key());
    }

    public Collection<Link> links() {
        return inputs.values();
    }

    public Properties properties() {
        return properties;
    }

    public Element flatFile() {
        return flatFile;
    }

    /** The kind of reader or writer that the session gives it, or empty. */
    public String extension() {
        return extension;
    }

    /** Whether a source or a target is a flat file. The session may write a table's definition to one. */
    public boolean isFile() {
        return extension.isEmpty()
                ? definition.is("DATABASETYPE", "Flat File")
                : extension.matches("File (Reader|Writer)");
    }

    /** Whether a source or a target is a database's table. */
    public boolean isTable() {
        return extension.isEmpty() ? definesTable(definition) : extension.startsWith("Relational");
    }

    public static boolean definesTable(Element definition) {
        return !definition.get("DATABASETYPE").matches("(?i)Flat File|XML|VSAM|PWX.*|SAP.*|Salesforce|MQ.*|JMS|Web.*");
    }

    /** The connection's name or variable that the session gives it, or empty. */
    public String connection() {
        return connection;
    }
}
