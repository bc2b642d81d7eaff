package io.keyhit.formats.xlsx;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.job.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which parts hold a workbook's sheets, strings and formats. */
final class Workbook {
    /** A link from one part to another. Its kind is the last word of its type. */
    private record Link(String kind, String part) {}

    private final Parts parts;
    private final Map<String, Link> links;
    private final Map<String, String> sheets = new LinkedHashMap<>();
    private boolean countsFrom1904;
    private boolean isUncalculated;

    Workbook(Parts parts) {
        this.parts = parts;
        String main = partOf("officeDocument", linksOf(""));
        if (main == null || main.endsWith(".bin")) {
            throw parts.damaged("it is another kind of document");
        }
        this.links = linksOf(main);
        try (Xml xml = parts.hold(main)) {
            while (xml.nextInside(0)) {
                Link link = xml.is("sheet") ? links.get(xml.attribute("id")) : null;
                if (link != null && link.kind().equals("worksheet")) {
                    sheets.put(Xml.unescaped(xml.attribute("name")), link.part());
                } else if (xml.is("workbookPr")) {
                    countsFrom1904 |= List.of("1", "true").contains(xml.attribute("date1904"));
                } else if (xml.is("calcPr")) {
                    isUncalculated |= List.of("1", "true").contains(xml.attribute("fullCalcOnLoad"));
                }
            }
        }
        if (sheets.isEmpty()) {
            throw parts.damaged("it has no sheet");
        }
    }

    private Map<String, Link> linksOf(String part) {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        Map<String, Link> found = new LinkedHashMap<>();
        try (Xml xml = parts.hold(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
            while (xml.find("Relationship")) {
                String type = xml.attribute("Type");
                String target = xml.attribute("Target");
                String path = target.startsWith("/") ? target.substring(1) : folder + target;
                found.put(
                        xml.attribute("Id"),
                        new Link(type.substring(type.lastIndexOf('/') + 1), path.replaceFirst("[^/]++/\\.\\./", "")));
            }
        }
        return found;
    }

    private static @Nullable String partOf(String kind, Map<String, Link> among) {
        return among.values().stream()
                .filter(link -> link.kind().equals(kind))
                .map(Link::part)
                .findFirst()
                .orElse(null);
    }

    /** The part of the sheet of that name, or of the only one. */
    String sheet(@Nullable Text name) {
        if (name == null && sheets.size() > 1) {
            throw KeyhitException.job(parts.name() + " has several sheets: " + Wording.list(sheets.keySet())
                    + ". Name one in sheet (--sheet).");
        }
        if (name == null) {
            return sheets.values().iterator().next();
        }
        for (Map.Entry<String, String> sheet : sheets.entrySet()) {
            if (Names.same(sheet.getKey(), name.value())) {
                return sheet.getValue();
            }
        }
        throw name.place()
                .mistake("there is no sheet " + name.value() + " in " + parts.name() + ". "
                        + Wording.suggest(name.value(), sheets.keySet()));
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    /** Whether its writer left the formulas to the spreadsheet that opens it. Some store 0 for each meanwhile. */
    boolean isUncalculated() {
        return isUncalculated;
    }

    SharedStrings strings() {
        SharedStrings strings = new SharedStrings();
        String part = partOf("sharedStrings", links);
        if (part != null) {
            try (Xml xml = parts.hold(part)) {
                while (xml.find("si")) {
                    strings.add(xml.richText());
                }
            }
        }
        return strings;
    }

    /** The format of each style, by the style's index. */
    List<NumberFormat> formats() {
        List<NumberFormat> styles = new ArrayList<>();
        String part = partOf("styles", links);
        if (part == null) {
            return styles;
        }
        Map<String, NumberFormat> custom = new HashMap<>();

        try (Xml xml = parts.stream(part)) {
            while (xml.nextInside(0)) {
                if (xml.is("numFmts")) {
                    for (int own = xml.depth(); xml.nextInside(own); ) {
                        custom.put(xml.attribute("numFmtId"), NumberFormat.ofCode(xml.attribute("formatCode")));
                    }
                } else if (xml.is("cellXfs")) {
                    for (int own = xml.depth(); xml.nextInside(own); ) {
                        if (xml.is("xf")) {
                            String id = xml.attribute("numFmtId");
                            styles.add(custom.getOrDefault(
                                    id, NumberFormat.of(Shown.ofBuiltIn(id.isEmpty() ? 0 : xml.number(id)))));
                        }
                    }
                }
            }
        }
        return styles;
    }
}
