package io.keyhit.formats.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.flow.Operator;
import io.keyhit.job.Format;
import io.keyhit.storage.Output;
import io.keyhit.storage.Scratch;
import io.keyhit.table.file.Content;
import io.keyhit.table.file.FileFormat;
import io.keyhit.table.file.FileRows;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.table.file.Reading;
import io.keyhit.table.file.TextTable;
import io.keyhit.table.file.TextTarget;
import io.keyhit.value.Schema;
import java.io.IOException;

/** Files that end in {@code .jsonl}. */
public final class JsonLines implements FileFormat {
    public JsonLines() {}

    @Override
    public Format format() {
        return Format.JSONL;
    }

    @Override
    public FileRows open(Content content, Reading reading) throws IOException {
        return TextTable.ofLines(
                content, reading, new ObjectSyntax(reading.options().columns()));
    }

    @Override
    public Operator writer(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        return TextTarget.ofLines(output, "", UTF_8, new ObjectLines(columns));
    }
}
