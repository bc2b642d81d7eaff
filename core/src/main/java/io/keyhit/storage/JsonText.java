package io.keyhit.storage;

import java.io.StringWriter;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** JSON that people read too: indented, and with a line break at its end. */
public final class JsonText {
    private JsonText() {}

    public static String of(Consumer<JsonGenerator> content) {
        ObjectWriteContext indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter();
            }
        };
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(indented, text)) {
            content.accept(json);
        }
        return text + "\n";
    }
}
