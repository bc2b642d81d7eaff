package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Standard output, a pipe or a device: what is written to it cannot be taken back. */
public record StreamOutput(String name, OutputStream stream) implements Output {
    /** The reader has gone away, as {@code head} does. It ends the run, and is nobody's mistake. */
    public static final class ClosedPipe extends RuntimeException {
        private final String output;

        private ClosedPipe(String output) {
            this.output = output;
        }

        public String output() {
            return output;
        }
    }

    public static final String STANDARD = "standard output";

    @Override
    public void write(byte[] bytes, int length) {
        try {
            stream.write(bytes, 0, length);
            stream.flush();
        } catch (IOException e) {
            throw isClosedPipe(e) ? new ClosedPipe(name) : KeyhitException.machine("cannot write " + name, e);
        }
    }

    /** Java gives only the system's words, in the user's language, so they are compared with those for a known case. */
    private static boolean isClosedPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException known) {
            return Objects.equals(known.getMessage(), failure.getMessage());
        }
    }
}
