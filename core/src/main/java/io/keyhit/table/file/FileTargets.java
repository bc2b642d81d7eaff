package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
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

/** Makes the operator that writes a file, by its format and by whether its name says that it is compressed. */
public final class FileTargets {
    private static final int BUFFER_BYTES = 64 << 10;

    private FileTargets() {}

    public static Operator open(Output output, Schema columns, OutputStyle style, Scratch scratch) {
        return Format.archiveOf(output.name()) == null
                ? writer(output, columns, style, scratch)
                : packed(output, content -> writer(content, columns, style, scratch));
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

    /** A writer whose bytes are compressed, if the file's name says so. */
    static Operator packed(Output output, Function<Output, Operator> writer) {
        String extension = Format.archiveOf(output.name());
        return extension == null
                ? writer.apply(output)
                : new Packing(output, Services.compression(extension, output.name()), writer);
    }

    private static final class Packing implements Operator, Output {
        private final Output file;
        private final OutputStream stream;
        private final Operator writer;

        Packing(Output file, Compression compression, Function<Output, Operator> writer) {
            this.file = file;
            try {
                this.stream = compression.pack(new BufferedOutputStream(new OutputBytes(file), BUFFER_BYTES));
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
