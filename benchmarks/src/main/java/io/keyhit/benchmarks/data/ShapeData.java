package io.keyhit.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows and keys of unusual shapes. */
public final class ShapeData {
    private static final int WIDE_COLUMNS = 200;
    private static final Words FOLDERS =
            Words.of("/энциклопедия/естественные-науки/", "/百科事典/自然科学と応用科学/", "/εγκυκλοπαίδεια/φυσικές-επιστήμες/");
    private static final byte[] SUFFIX = "/последняя-проверенная-версия".getBytes(UTF_8);

    private ShapeData() {}

    /** Rows of 200 short fields, a tenth of them empty, with the key in the middle. */
    public static void wide(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        writePeople(folder, sourceRows, random);
        String header = IntStream.range(0, WIDE_COLUMNS)
                .mapToObj(i -> i == WIDE_COLUMNS / 2 ? "id" : "q" + i)
                .collect(Collectors.joining(","));
        try (CsvOutput out = new CsvOutput(folder.resolve("surveys.csv"), header)) {
            for (int row = 0; row < sourceRows; row++) {
                for (int column = 0; column < WIDE_COLUMNS; column++) {
                    if (column == WIDE_COLUMNS / 2) {
                        out.number(Keys.probe(Keys.countFor(sourceRows), random));
                    } else if (random.nextInt(10) == 0) {
                        out.text();
                    } else {
                        out.number(random.nextInt(5000));
                    }
                }
                out.endRow();
            }
        }
    }

    /** Rows of a key and a small number. */
    public static void narrow(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        writePeople(folder, sourceRows, random);
        try (CsvOutput out = new CsvOutput(folder.resolve("counts.csv"), "id,n")) {
            for (int row = 0; row < sourceRows; row++) {
                out.number(Keys.probe(Keys.countFor(sourceRows), random))
                        .number(random.nextInt(100))
                        .endRow();
            }
        }
    }

    private static void writePeople(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        try (CsvOutput out = new CsvOutput(folder.resolve("people.csv"), "id,name,city")) {
            for (int key : Keys.shuffled(Keys.countFor(sourceRows), random)) {
                out.number(key)
                        .text(Words.NAMES.pick(random))
                        .text(Words.CITIES.pick(random))
                        .endRow();
            }
        }
    }

    /** Keys of about 120 bytes in three scripts, which differ only in their middle. */
    public static void longKeys(Path folder, int sourceRows, SplittableRandom random) throws IOException {
        int pages = Keys.countFor(sourceRows);
        Words titles = Words.invented(2 * pages, 4);
        try (CsvOutput out = new CsvOutput(folder.resolve("pages.csv"), "path,section")) {
            for (int key : Keys.shuffled(pages, random)) {
                out.text(FOLDERS.get(key % 3), titles.get(key), SUFFIX)
                        .text(Words.CITIES.pick(random))
                        .endRow();
            }
        }
        try (CsvOutput out = new CsvOutput(folder.resolve("views.csv"), "view_id,path,day")) {
            for (int row = 0; row < sourceRows; row++) {
                int key = Keys.probe(pages, random);
                out.number(row)
                        .text(FOLDERS.get(key % 3), titles.get(key), SUFFIX)
                        .text(Days.pick(random))
                        .endRow();
            }
        }
    }
}
