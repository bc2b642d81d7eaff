package io.keyhit.formats.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.keyhit.data.Limits;
import io.keyhit.error.KeyhitException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.codehaus.stax2.XMLInputFactory2;

/** Walks the elements of one part by their local names, so that it is the same to which namespaces they belong. */
final class Xml implements AutoCloseable {
    private static final int DEEPEST = 100;
    private static final int ESCAPE_LENGTH = "_x000D_".length();

    private final String file;
    private final InputStream stream;
    private final XMLStreamReader reader;
    private final Supplier<KeyhitException> damage;
    private int depth;

    /** Takes over the stream. */
    Xml(String file, InputStream stream, Supplier<KeyhitException> damage) {
        this.file = file;
        this.stream = stream;
        this.damage = damage;
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Otherwise a fault in text would be thrown unchecked, when the text is asked for.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        try {
            this.reader = factory.createXMLStreamReader(stream);
        } catch (XMLStreamException e) {
            IOUtils.closeQuietly(stream);
            throw damaged();
        }
    }

    KeyhitException damaged() {
        return damage.get();
    }

    /** That of the element that has just begun; 1 for the root. */
    int depth() {
        return depth;
    }

    /** Moves to the next element anywhere inside the one at a depth, or returns false after that one's end. */
    boolean nextInside(int outer) {
        while (true) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (depth < outer || event == XMLStreamConstants.END_DOCUMENT) {
                return false;
            }
        }
    }

    /** Moves to the next element of a name, or returns false at the end of the part. */
    boolean find(String name) {
        while (nextInside(0)) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    private int next() {
        try {
            int event = reader.next();
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            if (depth > DEEPEST || event == XMLStreamConstants.DTD) {
                throw damaged();
            }
            return event;
        } catch (XMLStreamException e) {
            throw damaged();
        }
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeLocalName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return "";
    }

    /** Some text as a number that is not negative. */
    int number(String text) {
        try {
            return Integer.parseUnsignedInt(text.strip()) & Integer.MAX_VALUE;
        } catch (NumberFormatException e) {
            throw damaged();
        }
    }

    /** Takes the element that has just begun, and returns its text. */
    String text() {
        String text = "";
        StringBuilder joined = null;
        for (int own = depth, event = next(); depth >= own; event = next()) {
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                if (text.isEmpty()) {
                    text = reader.getText();
                } else {
                    joined = (joined == null ? new StringBuilder(text) : joined).append(reader.getText());
                    requireFitting(joined.length());
                }
            }
        }
        return joined == null ? text : joined.toString();
    }

    /** Takes a string that may be in runs of several fonts, and returns its text without any phonetic reading. */
    String richText() {
        List<String> runs = new ArrayList<>(1);
        long length = 0;
        for (int own = depth; nextInside(own); ) {
            if (is("t")) {
                String run = text();
                length += run.length();
                requireFitting(length);
                runs.add(run);
            } else if (is("rPh")) {
                text();
            }
        }
        return unescaped(runs.size() == 1 ? runs.get(0) : String.join("", runs));
    }

    private void requireFitting(long characters) {
        if (characters > Limits.ROW_BYTES) {
            throw KeyhitException.data(file + ": a cell is past the limit of 64 MiB for a row.");
        }
    }

    /** A workbook spells a character that XML cannot hold as in {@code _x000D_}. */
    static String unescaped(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            boolean isEscape = isEscape(text, at);
            plain.append(isEscape ? (char) HexFormat.fromHexDigits(text, at + 2, at + 6) : text.charAt(at));
            at += isEscape ? ESCAPE_LENGTH : 1;
        }
        return plain.toString();
    }

    private static boolean isEscape(String text, int at) {
        return text.startsWith("_x", at)
                && text.startsWith("_", at + ESCAPE_LENGTH - 1)
                && text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(stream);
    }
}
