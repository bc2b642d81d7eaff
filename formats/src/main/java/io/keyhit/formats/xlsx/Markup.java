package io.keyhit.formats.xlsx;

import io.keyhit.data.Type;
import java.util.List;
import java.util.Map;

/** The parts of a written workbook that do not depend on its rows. */
final class Markup {
    static final String SHEET = "xl/worksheets/sheet1.xml";
    static final String SHEET_END = "</sheetData></worksheet>";

    // The first styles are those of numbers, by their decimal places.
    static final int DATE_STYLE = CellValues.DIGITS + 1;
    static final int TIMESTAMP_STYLE = DATE_STYLE + 1;
    /** Text under it stays text even when its cell is edited. */
    static final int TEXT_STYLE = TIMESTAMP_STYLE + 1;

    private static final int FIRST_CUSTOM_FORMAT = 164;
    private static final int TEXT_FORMAT = 49;
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = " xmlns=\"" + SCHEMAS + "spreadsheetml/2006/main\"";
    private static final String LINKS = SCHEMAS + "officeDocument/2006/relationships";

    private Markup() {}

    /** A date in a column that is too narrow would be shown as ####. */
    static String sheetStart(List<Type> types) {
        StringBuilder widths = new StringBuilder();
        for (int i = 0; i < types.size(); i++) {
            int width = types.get(i).isTime() && types.get(i) != Type.DATE
                    ? 21
                    : types.get(i).isNumber() ? 18 : 12;
            widths.append(
                    "<col min=\"" + (i + 1) + "\" max=\"" + (i + 1) + "\" width=\"" + width + "\" customWidth=\"1\"/>");
        }
        return DECLARATION + "<worksheet" + MAIN + "><cols>" + widths + "</cols><sheetData>";
    }

    /** Each with its name. */
    static List<Map.Entry<String, String>> otherParts() {
        return List.of(
                Map.entry(
                        "[Content_Types].xml",
                        DECLARATION + "<Types xmlns=\"" + SCHEMAS + "package/2006/content-types\">"
                                + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                                + contentType("xl/workbook.xml", "sheet.main") + contentType("xl/styles.xml", "styles")
                                + contentType(SHEET, "worksheet") + "</Types>"),
                Map.entry("_rels/.rels", links(link("officeDocument", "xl/workbook.xml"))),
                Map.entry(
                        "xl/workbook.xml",
                        DECLARATION + "<workbook" + MAIN + " xmlns:r=\"" + LINKS + "\">"
                                + "<sheets><sheet name=\"Sheet1\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>"),
                Map.entry(
                        "xl/_rels/workbook.xml.rels",
                        links(link("worksheet", "worksheets/sheet1.xml") + link("styles", "styles.xml"))),
                Map.entry("xl/styles.xml", styles()));
    }

    private static String contentType(String part, String kind) {
        return "<Override PartName=\"/" + part
                + "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml\"/>";
    }

    private static String links(String links) {
        return DECLARATION + "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + links
                + "</Relationships>";
    }

    private static String link(String kind, String target) {
        return "<Relationship Id=\"" + kind + "\" Type=\"" + LINKS + "/" + kind + "\" Target=\"" + target + "\"/>";
    }

    private static String styles() {
        StringBuilder formats = new StringBuilder();
        StringBuilder styles = new StringBuilder();
        for (int style = 0; style < TEXT_STYLE; style++) {
            String code = style == DATE_STYLE
                    ? "yyyy\\-mm\\-dd"
                    : style == TIMESTAMP_STYLE
                            ? "yyyy\\-mm\\-dd\\ hh:mm:ss"
                            : style == 0 ? "0" : "0." + "0".repeat(style);
            formats.append("<numFmt numFmtId=\"" + (FIRST_CUSTOM_FORMAT + style) + "\" formatCode=\"" + code + "\"/>");
            // The first is also that of all empty cells.
            styles.append(style(style == 0 ? 0 : FIRST_CUSTOM_FORMAT + style));
        }
        return DECLARATION + "<styleSheet" + MAIN + "><numFmts>" + formats + "</numFmts>"
                + "<fonts><font><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>"
                + "<fills><fill><patternFill patternType=\"none\"/></fill><fill><patternFill patternType=\"gray125\"/></fill></fills>"
                + "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
                + "<cellXfs>" + styles + style(TEXT_FORMAT) + "</cellXfs>"
                + "<cellStyles><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>";
    }

    private static String style(int format) {
        return "<xf numFmtId=\"" + format
                + "\" fontId=\"0\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\"/>";
    }
}
