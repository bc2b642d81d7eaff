package io.keyhit.table.file;

import io.keyhit.storage.Output;
import java.io.OutputStream;
import java.util.Arrays;

/** An output as a stream, for a library that writes to one. Closing it does nothing. */
public final class OutputBytes extends OutputStream {
    private final Output output;

    public OutputBytes(Output output) {
        this.output = output;
    }

    @Override
    public void write(int value) {
        output.write(new byte[] {(byte) value}, 1);
    }

    @Override
    public void write(byte[] bytes, int at, int length) {
        output.write(at == 0 ? bytes : Arrays.copyOfRange(bytes, at, at + length), length);
    }
}
