package io.keyhit.formats.parquet;

import io.keyhit.flow.Operator;
import io.keyhit.formats.FileBytes;
import io.keyhit.job.Format;
import io.keyhit.storage.Output;
import io.keyhit.storage.Scratch;
import io.keyhit.table.file.Content;
import io.keyhit.table.file.FileFormat;
import io.keyhit.table.file.FileRows;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.table.file.Reading;
import io.keyhit.value.Schema;
import java.io.IOException;

/** Files that end in {@code .parquet}. */
public final class Parquet implements FileFormat {
    /** What a file starts and ends with. */
    static final String MAGIC = "PAR1";

    /** The key under which a file of Keyhit's lists the strings that were untyped, by name, with a NUL after each. */
    static final String UNTYPED_COLUMNS = "keyhit.untyped";

    // As DuckDB stores infinity; the negatives are -infinity.
    static final int INFINITE_DATE = Integer.MAX_VALUE;
    static final long INFINITE_TIME = Long.MAX_VALUE;

    public Parquet() {}

    @Override
    public Format format() {
        return Format.PARQUET;
    }

    @Override
    public FileRows open(Content content, Reading reading) throws IOException {
        FileBytes file = new FileBytes(content, reading.scratch());
        return new ParquetTable(file, Footer.read(file), reading);
    }

    @Override
    public Operator writer(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        return new ParquetTarget(output, columns, scratch.newFile());
    }
}
