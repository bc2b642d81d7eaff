package io.keyhit.migrate.export;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads an export's XML. It loads no DTD and expands no entity but XML's own. */
public final class ExportReader {
    private static final int DEEPEST = 64;
    private static final int MOST_ELEMENTS = 5_000_000;
    private static final String JDK_LIMIT = "http://www.oracle.com/xml/jaxp/properties/";

    private final String name;
    private final XMLStreamReader xml;
    /** Most values are one of a few words. */
    private final Map<String, String> shared = new HashMap<>();

    private int elements;

    private ExportReader(String name, XMLStreamReader xml) {
        this.name = name;
        this.xml = xml;
    }

    /** The root of a file, which messages call {@code name}. */
    public static Element read(Path file, String name) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw KeyhitException.job(
                    "there is no file " + name + ". Name one XML file that PowerCenter has exported.");
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // Newer JDKs count each &apos; against these, and an export has many.
        factory.setProperty(JDK_LIMIT + "totalEntitySizeLimit", "0");
        factory.setProperty(JDK_LIMIT + "maxGeneralEntitySizeLimit", "0");
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return new ExportReader(name, factory.createXMLStreamReader(in)).document();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        } catch (XMLStreamException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber());
            throw Place.line(name, line)
                    .mistake("this is not valid XML: "
                            + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "")
                            + " Export it again from PowerCenter.");
        }
    }

    private Element document() throws XMLStreamException {
        while (!xml.isStartElement()) {
            xml.next();
        }
        if (!xml.getLocalName().equals("POWERMART")) {
            throw mistake(
                    "this is not a PowerCenter export, which starts with POWERMART, not " + xml.getLocalName() + ".");
        }
        Element root = element(0);
        while (xml.hasNext()) {
            xml.next();
        }
        return root;
    }

    private Element element(int depth) throws XMLStreamException {
        if (depth > DEEPEST) {
            throw mistake("elements are nested past the limit of " + DEEPEST + " deep, which no export is.");
        }
        if (++elements > MOST_ELEMENTS) {
            throw mistake("the export is past the limit of " + Wording.number(MOST_ELEMENTS)
                    + " elements. Export fewer workflows at once.");
        }
        String tag = xml.getLocalName();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (!xml.getAttributeValue(i).isEmpty()) {
                attributes.put(
                        xml.getAttributeLocalName(i), shared.computeIfAbsent(xml.getAttributeValue(i), value -> value));
            }
        }
        List<Element> children = new ArrayList<>();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                children.add(element(depth + 1));
            }
        }
        return new Element(tag, Map.copyOf(attributes), List.copyOf(children));
    }

    private KeyhitException mistake(String message) {
        return Place.line(name, xml.getLocation().getLineNumber()).mistake(message);
    }
}
