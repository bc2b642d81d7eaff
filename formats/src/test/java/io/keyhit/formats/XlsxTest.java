package io.keyhit.formats;

import static io.keyhit.formats.Workbooks.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Job;
import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxTest {
    private static final String HEADER = "<row>" + text("A1", "v") + "</row>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>1.1000000000000001</v></c>                      | 1.1
            <c><v>7.0</v></c>                                     | 7
            <c><v>1E-3</v></c>                                    | 0.001
            <c><v>12345678901234567</v></c>                       | 12345678901234567
            <c><v>0.30000000000000004</v></c>                     | 0.30000000000000004
            <c><f>0.1+0.2</f><v>0.30000000000000004</v></c>       | 0.3
            <c s='5'><v>45322</v></c>                             | 45322
            <c s='1'><v>45322</v></c>                             | 2024-01-31
            <c s='1'><v>45322.5</v></c>                           | 2024-01-31 12:00:00
            <c s='1'><v>59</v></c>                                | 1900-02-28
            <c s='1'><v>61</v></c>                                | 1900-03-01
            <c s='1'><v>3000000</v></c>                           | 3000000
            <c s='2'><v>45322</v></c>                             | 2024-01-31 00:00:00
            <c s='2'><v>45322.395833333328</v></c>                | 2024-01-31 09:30:00
            <c s='3'><v>0.39583333333333331</v></c>               | 09:30:00
            <c s='4'><v>1.5</v></c>                               | 36:00:00
            <c s='1' t='d'><v>2024-01-31T00:00:00</v></c>         | 2024-01-31
            <c t='b'><v>1</v></c>                                 | true
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                 | #DIV/0!
            <c t='str'><f>A9</f><v>a&amp;_x0042_</v></c>          | a&B
            <c t='s'><v>0</v></c>                                 | two fonts
            """)
    void aCellIsTheTextOfItsValue(String cell, String expected) throws IOException {
        Workbooks book = new Workbooks()
                .strings("<si><r><rPr><b/></rPr><t>two </t></r><r><t>fonts</t></r><rPh><t>reading</t></rPh></si>")
                .rows(HEADER + "<row>" + cell + "</row>");
        assertThat(read(book, "")).isEqualTo("v\n" + expected + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yyyy-mm-dd;;0                       | 45322 | 2024-01-31
            yyyy-mm-dd;;0                       | 0     | 0
            yyyy-mm-dd;@                        | 45322 | 2024-01-31
            [h]:mm;@                            | -1.5  | -36:00:00
            General;[h]:mm                      | 1.5   | 1.5
            General;[h]:mm                      | 0     | 0
            General;[h]:mm                      | -1.5  | -36:00:00
            0;0;h:mm;@                          | 0     | 00:00:00
            0;0;h:mm;@                          | -2    | -2
            "a;0"yyyy\\;mm;0                    | 45322 | 2024-01-31
            [<1]h:mm;yyyy-mm-dd                 | 0.5   | 12:00:00
            [<1]h:mm;yyyy-mm-dd                 | 45322 | 2024-01-31
            [Red][>=4e+4]d/m/yy;0.00            | 45322 | 2024-01-31
            [Red][>=4e+4]d/m/yy;0.00            | 300   | 300
            [=0]"none";[<>7]d/m/yy;0            | 7     | 7
            [=0]"none";[<>7]d/m/yy;0            | 45322 | 2024-01-31
            [>50000]d/m/yy;[<=-1][h]:mm         | 45322 | 45322
            """)
    void theValueChoosesTheSectionOfItsFormat(String code, String value, String expected) throws IOException {
        Workbooks book = new Workbooks()
                .part(
                        "xl/styles.xml",
                        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + code.replace("<", "&lt;")
                                + "'/></numFmts><cellXfs><xf/><xf numFmtId='164'/></cellXfs></styleSheet>")
                .rows(HEADER + "<row><c s='1'><v>" + value + "</v></c></row>");
        assertThat(read(book, "")).isEqualTo("v\n" + expected + "\n");
    }

    @Test
    void daysMayCountFrom1904() throws IOException {
        Workbooks book =
                new Workbooks().book("date1904='1'", "Data").rows(HEADER + "<row><c s='1'><v>43860</v></c></row>");
        assertThat(read(book, "")).isEqualTo("v\n2024-01-31\n");
    }

    @Test
    void aTableMayStandAnywhereBelowATitle() throws IOException {
        Workbooks book = new Workbooks()
                .rows("<row>" + text("A1", "Cities,\nby id") + "</row>"
                        + "<row r='4'>" + text("C4", "id") + text("D4", "city") + text("E4", "note") + "</row>"
                        + "<row>" + text("C5", "1") + text("E5", "a\n\"b\"") + "</row><row><c s='1'/></row>"
                        + "<row r='9'>" + text("C9", "two") + text("D9", "Oslo") + "</row>");
        String rows = "id,city,note\n1,,\"a\n\"\"b\"\"\"\ntwo,Oslo,\n";
        assertThat(read(book, "")).isEqualTo(rows);
        assertThat(read(book, "skip_rows: 3")).isEqualTo(rows);
        assertThat(read(book, "skip_rows: 4, header: false, columns: [id, city, note]"))
                .isEqualTo(rows);
        assertThatThrownBy(() -> read(book, "types: {id: integer}")).hasMessageStartingWith("in.xlsx line 9,");
    }

    @Test
    void oneOfSeveralSheetsMustBeNamed() throws IOException {
        Workbooks book = new Workbooks().book("", "May", "June").rows(HEADER);
        assertThatThrownBy(() -> read(book, "")).hasMessageContaining("several sheets: May, June");
        assertThatThrownBy(() -> read(book, "sheet: Jun")).hasMessageContaining("Did you mean June?");
        assertThat(read(book, "sheet: june")).isEqualTo("v\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <row><c><f>1+1</f><v/></c></row>              | the formula in A2 has no stored result
            <row><c t='str'><f>A9</f></c></row>           | the formula in A2 has no stored result
            <row><c t='s'><v>9</v></c></row>              | xl/sheet.xml is damaged
            <row r='1'><c><v>9</v></c></row>              | xl/sheet.xml is damaged
            <row><c><v>&bad;</v></c></row>                | xl/sheet.xml is damaged
            <row r='1048577'><c><v>9</v></c></row>        | limit of 1,048,576 rows
            """)
    void whatCannotBeReadIsNamed(String row, String message) {
        assertThatThrownBy(() -> read(new Workbooks().rows(HEADER + row), ""))
                .isInstanceOf(KeyhitException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aZeroThatOnlyHoldsAFormulasPlaceIsNoResult() throws IOException {
        Workbooks book = new Workbooks().rows(HEADER + "<row><c><f>5*2</f><v>0</v></c></row>");
        assertThat(read(book, "")).isEqualTo("v\n0\n");
        book.part(
                "xl/book.xml",
                "<workbook xmlns:r='r'><sheet name='a' r:id='worksheet'/><calcPr fullCalcOnLoad='1'/></workbook>");
        assertThatThrownBy(() -> read(book, "")).hasMessageContaining("the formula in A2 has no stored result");
    }

    @Test
    void noEntityIsExpanded() {
        Workbooks book = new Workbooks()
                .part("xl/sheet.xml", "<!DOCTYPE w [<!ENTITY a 'aa'>]><w><row>" + text("A1", "&a;") + "</row></w>");
        assertThatThrownBy(() -> read(book, "")).hasMessageContaining("xl/sheet.xml is damaged");
    }

    @Test
    void damageNeverGivesOtherRows() throws IOException {
        byte[] sound = new Workbooks()
                .rows(HEADER + "<row><c s='1'><v>45322</v></c></row>")
                .bytes();
        int reported = 0;
        for (int at = 0; at < sound.length; at += 3) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 0x55;
            Files.write(folder.resolve("in.xlsx"), damaged);
            try {
                assertThat(read("")).isEqualTo("v\n2024-01-31\n");
            } catch (KeyhitException e) {
                assertThat(e).hasMessageStartingWith("in.xlsx");
                reported++;
            }
        }
        assertThat(reported).isGreaterThan(sound.length / 9);
    }

    @Test
    void textIsNeverAFormulaAndTypedValuesAreCellsOfTheirType() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "f,n,code,day\n=1+1,1.50,007,2024-01-31\n");
        Job.parse(
                        "source: {file: in.csv, types: {n: number, code: integer, day: date}}\ntarget: {file: out.xlsx}",
                        folder)
                .run();
        try (ZipFile zip = new ZipFile(folder.resolve("out.xlsx").toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("<is><t>=1+1</t></is>", "<v>1.50</v>", "<t>007</t>", "<v>45322</v>")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void moreRowsThanASheetHoldsAreRefused() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "v\n" + "1\n".repeat(1 << 20));
        assertThatThrownBy(Job.parse("source: {file: in.csv}\ntarget: {file: out.xlsx}", folder)::run)
                .hasMessageContaining("1,048,576 rows");
        assertThat(folder.resolve("out.xlsx")).doesNotExist();
    }

    private String read(Workbooks book, String options) throws IOException {
        Files.write(folder.resolve("in.xlsx"), book.bytes());
        return read(options);
    }

    private String read(String options) throws IOException {
        Job.parse("source: {file: in.xlsx, " + options + "}\ntarget: {file: out.csv}", folder)
                .run();
        return Files.readString(folder.resolve("out.csv"));
    }
}
