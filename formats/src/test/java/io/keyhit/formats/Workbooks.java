package io.keyhit.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes workbooks from the XML of their rows. Style 1 is a date, 2 a timestamp, 3 a time, 4 a duration and 5 a unit. */
final class Workbooks {
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm\\ AM/PM;@"/>
            <numFmt numFmtId="165" formatCode="[Red]#,##0.00\\ &quot;days&quot;"/></numFmts>
            <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf numFmtId="0"><alignment/></xf><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="21"/>
            <xf numFmtId="46"/><xf numFmtId="165"/></cellXfs></styleSheet>""";

    private final Map<String, String> parts = new LinkedHashMap<>();

    Workbooks() {
        parts.put("_rels/.rels", "<Relationships>" + link("officeDocument", "xl/book.xml") + "</Relationships>");
        parts.put(
                "xl/_rels/book.xml.rels",
                "<Relationships>" + link("styles", "styles.xml") + link("sharedStrings", "/xl/strings.xml")
                        + link("worksheet", "sheet.xml") + "</Relationships>");
        parts.put("xl/styles.xml", STYLES);
        book("", "Data");
        strings("");
    }

    private static String link(String kind, String target) {
        return "<Relationship Id='" + kind + "' Type='x/" + kind + "' Target='" + target + "'/>";
    }

    /** All sheets have the same rows. */
    Workbooks book(String properties, String... sheets) {
        String listed = Stream.of(sheets)
                .map(name -> "<sheet name='" + name + "' r:id='worksheet'/>")
                .collect(Collectors.joining());
        return part(
                "xl/book.xml",
                "<workbook xmlns:r='r'><workbookPr " + properties + "/><sheets>" + listed + "</sheets></workbook>");
    }

    Workbooks strings(String items) {
        return part("xl/strings.xml", "<sst>" + items + "</sst>");
    }

    Workbooks rows(String rows) {
        return part("xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    }

    Workbooks part(String name, String xml) {
        parts.put(name, xml);
        return this;
    }

    static String text(String cell, String text) {
        return "<c r='" + cell + "' t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
