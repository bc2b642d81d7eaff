package io.keyhit.cli.support;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Asks a run for its figures, and reads them back. */
public final class Figures {
    public static final String FILE = "stats.json";
    public static final List<String> OPTION = List.of("--stats", FILE);

    private Figures() {}

    /** Returns each figure under its dotted path, such as {@code lookups.pay.hits}. */
    public static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> figures = new TreeMap<>();
        try (JsonParser parser = new JsonFactory()
                .createParser(ObjectReadContext.empty(), folder.resolve(FILE).toFile())) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    String pointer = parser.streamReadContext().pathAsPointer().toString();
                    figures.put(pointer.substring(1).replace('/', '.'), parser.getString());
                }
            }
        }
        return figures;
    }
}
