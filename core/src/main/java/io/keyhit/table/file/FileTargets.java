package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.data.Limits;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.job.Format;
import io.keyhit.storage.Output;
import io.keyhit.storage.Scratch;
import io.keyhit.value.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.apache.commons.io.output.CountingOutputStream;

/** Makes the operator that writes a file, by its format and by whether its name says that it is compressed. */
public final class FileTargets {
    private static final int BUFFER_BYTES = 64 << 10;

    private FileTargets() {}

    public static Operator open(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        requireReadableWidth(output.name(), columns);
        boolean limitsRatio = style.format() == Format.PARQUET || style.format() == Format.XLSX;
        return Format.archiveOf(output.name()) == null
                ? writer(output, columns, style, scratch)
                : packed(output, limitsRatio, content -> writer(content, columns, style, scratch));
    }

    /** Refuses a file of more columns than can be read. Those that a rejects file adds do not count. */
    public static void requireReadableWidth(String file, Schema columns) {
        if (RejectsFile.ownColumns(columns.names()) > Limits.COLUMNS) {
            throw KeyhitException.job(file + " would have " + Wording.count(columns.size(), "column")
                    + ", which is past the limit of 20,000 columns. Choose some with columns, or return fewer.");
        }
    }

    private static Operator writer(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        if (style.format() == Format.CSV) {
            return CsvStyle.of(style.header() ? columns.names() : null, style.delimiter(), style.encoding())
                    .writer(output);
        }
        if (style.format() == Format.FIXED) {
            FixedWidthLines lines = new FixedWidthLines(output.name(), columns, style.widths());
            return TextTarget.ofLines(output, style.header() ? lines.header() : "", style.encoding(), lines);
        }
        return Services.format(style.format(), output.name()).writer(output, columns, style, scratch);
    }

    /**
     * A writer whose bytes are compressed, if the file's name says so.
     *
     * @param limitsRatio whether the format's reader refuses an archive that {@linkplain Content#isPastRatio unpacks to too much}
     */
    static Operator packed(Output output, boolean limitsRatio, Function<Output, Operator> writer) {
        String extension = Format.archiveOf(output.name());
        return extension == null
                ? writer.apply(output)
                : new Packing(output, Services.compression(extension, output.name()), limitsRatio, writer);
    }

    private static final class Packing implements Operator, Output {
        private final Output file;
        private final OutputStream stream;
        private final Operator writer;
        private final CountingOutputStream packed;
        private final boolean limitsRatio;
        private long written;

        Packing(Output file, Compression compression, boolean limitsRatio, Function<Output, Operator> writer) {
            this.limitsRatio = limitsRatio;
            this.packed = new CountingOutputStream(new BufferedOutputStream(new OutputBytes(file), BUFFER_BYTES));
            this.file = file;
            try {
                this.stream = compression.pack(packed);
            } catch (IOException e) {
                throw failure(e);
            }
            this.writer = writer.apply(this);
        }

        @Override
        public String name() {
            return file.name();
        }

        @Override
        public void write(byte[] bytes, int length) {
            try {
                stream.write(bytes, 0, length);
            } catch (IOException e) {
                throw failure(e);
            }
            written += length;
            if (limitsRatio && Content.isPastRatio(written, packed.getByteCount())) {
                throw KeyhitException.data(name() + " would unpack to more than " + Content.GREATEST_RATIO
                        + " times its size, which is the limit for its format. Name it without "
                        + Format.archiveOf(name()) + ", since the format is compressed in itself.");
            }
        }

        @Override
        public void push(Batch batch, Lane lane) {
            writer.push(batch, lane);
        }

        @Override
        public void finish() {
            writer.finish();
            try {
                stream.close();
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private KeyhitException failure(IOException cause) {
            return KeyhitException.machine("cannot write " + name(), cause);
        }
    }
}
