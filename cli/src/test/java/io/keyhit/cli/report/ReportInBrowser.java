package io.keyhit.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Opens reports in Chromium, which must be on the PATH with its driver. Maven's profile {@code browser} runs this, and
 * pictures of the pages are left in {@code target/reports}.
 */
class ReportInBrowser {
    private static final String MARKUP = "<img src=x onerror=alert(1)></style><b>&amp;";

    /** The elements whose content is wider than they are, or that leave the page. */
    private static final String OVERFLOWING = """
            return [...document.querySelectorAll('html, .box, .note, .exit, .totals, h1')]
                .filter(e => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > innerWidth)
                .map(e => e.className + ': ' + e.textContent.trim().slice(0, 40))""";

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        var options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments("--headless", "--disable-gpu", "--hide-scrollbars", "--disable-quic", "--no-first-run")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static File program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(directory -> new File(directory, name))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not on the PATH"));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void drawsTheFlowInLightAndDarkAndPrint() throws IOException {
        write("orders.csv", "id,customer,product,qty", 20_000, "%1$d,C%3$d,p%4$d,%2$d");
        write("customers.csv", "customer,name,region", 880, "C%1$d,Name %1$d,R%2$d");
        write("products.csv", "product,price", 35, "P%1$d,%2$d.50");
        write("regions.csv", "region,manager", 8, "R%1$d,M%1$d");
        open(0, """
                source: {file: orders.csv, filter: qty > 0}
                lookups:
                  customer: {file: customers.csv, match: customer, on_miss: reject}
                  product: {file: products.csv, match: product, default: {price: 1}}
                  manager: {file: regions.csv, match: region}
                steps:
                  - lookup: customer
                  - lookup: product
                  - derive: {total: qty * price, manager: ":LKP.manager(region)"}
                targets:
                  - {file: large.csv, when: total > 7}
                  - file: by-region.csv
                    when: otherwise
                    steps: [{aggregate: {by: region, values: {total: SUM(total)}}}]
                rejects: {file: rejects.csv}
                """);
        assertThat(texts(".flow .box:not(.reference) .name"))
                .containsExactly(
                        "orders.csv",
                        "qty > 0",
                        "customer",
                        "product",
                        "total, manager",
                        "2 targets",
                        "rejects.csv",
                        "large.csv",
                        "total by region",
                        "by-region.csv");
        assertThat(texts(".reference .name")).containsExactly("customers.csv", "products.csv", "regions.csv");
        assertThat(texts(".arrow")).startsWith("20,000", "18,000");
        assertThat(background("screen", "light")).isEqualTo("rgba(247, 248, 250, 1)");
        assertFits("light", 1100);
        assertFits("narrow", 400);
        assertThat(background("screen", "dark")).isEqualTo("rgba(17, 21, 28, 1)");
        assertFits("dark", 1100);
        assertThat(background("print", "dark")).isEqualTo("rgba(255, 255, 255, 1)");
        assertFits("print", 720);
    }

    @Test
    void holdsManyLookupsWithLongNames() throws IOException {
        String name = "a_very_long_name_without_any_space_".repeat(3);
        write(name + ".csv", "id,v", 50, "%1$d,x");
        write("in.csv", "id", 100, "%1$d");
        open(
                0,
                "source: {file: in.csv}\ntarget: {file: out.csv}\nlookups:\n"
                        + IntStream.range(0, 15)
                                .mapToObj(i -> "  " + name + i + ": {file: " + name + ".csv, match: id}\n")
                                .collect(Collectors.joining()));
        assertThat(texts(".lookups tbody tr")).hasSize(15);
        assertFits("many", 1100);
        assertFits("many-narrow", 400);
    }

    @Test
    void showsMarkupAsTextAndLoadsNothing() throws IOException {
        Files.writeString(folder.resolve("<i>in.csv"), "id\n1\n" + MARKUP + "\n");
        write("ref.csv", "id,v", 1, "%1$d,x");
        open(1, """
                source: {file: "<i>in.csv"}
                lookups:
                  ref: {file: ref.csv, match: id, on_miss: fail}
                """);
        assertThat(texts("h1")).containsExactly("<i>in.csv");
        assertThat(texts(".missed code")).containsExactly("'" + MARKUP + "'");
        assertThat(texts(".error")).singleElement().asString().contains(MARKUP);
        assertThat(texts("img, i, script, link, [src], [href]")).isEmpty();
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
        assertFits("failed", 1100);
    }

    /** A row's format is given its number, then that number modulo 10, 900 and 37. */
    private void write(String name, String header, int rows, String format) throws IOException {
        Files.writeString(
                folder.resolve(name),
                IntStream.rangeClosed(1, rows)
                        .mapToObj(row -> format.formatted(row, row % 10, row % 900, row % 37) + "\n")
                        .collect(Collectors.joining("", header + "\n", "")));
    }

    private void open(int exitCode, String job) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), job);
        Terminal.Outcome outcome = new Terminal(folder).run(Terminal.words("run job.yaml --report page.html"));
        assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(exitCode);
        browser.get(folder.resolve("page.html").toUri().toString());
        background("screen", "light");
    }

    private static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    private static String background(String media, String scheme) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("media", media, "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        return browser.findElement(By.tagName("body")).getCssValue("background-color");
    }

    private static void assertFits(String picture, int width) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        Object png = browser.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
                .get("data");
        Files.write(
                Files.createDirectories(Path.of("target", "reports")).resolve(picture + ".png"),
                Base64.getDecoder().decode(png.toString()));
        assertThat((List<?>) browser.executeScript(OVERFLOWING)).as(picture).isEmpty();
    }
}
