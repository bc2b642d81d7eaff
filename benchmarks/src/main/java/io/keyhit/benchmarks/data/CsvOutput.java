package io.keyhit.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes CSV straight into a byte buffer. Nothing is escaped: callers pass text that is fit for the style. */
final class CsvOutput implements Closeable {
    enum Style {
        PLAIN,
        /** Every field in quotes, and CRLF after each row. */
        QUOTED
    }

    private static final int FLUSH_BYTES = 1 << 18;
    private static final int MAX_ROW_BYTES = 1 << 12;

    private final OutputStream out;
    private final boolean quoted;
    private final byte[] buffer = new byte[FLUSH_BYTES + MAX_ROW_BYTES];
    private int length;
    private boolean inRow;

    CsvOutput(Path file, String header) throws IOException {
        this(file, header, Style.PLAIN);
    }

    CsvOutput(Path file, String header, Style style) throws IOException {
        out = Files.newOutputStream(file);
        quoted = style == Style.QUOTED;
        for (String column : header.split(",", -1)) {
            text(column.getBytes(UTF_8));
        }
        endRow();
    }

    /** Writes one field, made of the parts. */
    CsvOutput text(byte[]... parts) {
        startField();
        for (byte[] part : parts) {
            put(part);
        }
        return this;
    }

    CsvOutput number(long value) {
        startField();
        putDigits(value, 1);
        return this;
    }

    /** Writes a number with two decimal places. */
    CsvOutput hundredths(long value) {
        number(value / 100);
        put('.');
        putDigits(value % 100, 2);
        return this;
    }

    CsvOutput timestamp(int secondsFromFirstDay) {
        text(Days.iso(secondsFromFirstDay / 86_400));
        put(' ');
        putDigits(secondsFromFirstDay / 3600 % 24, 2);
        put(':');
        putDigits(secondsFromFirstDay / 60 % 60, 2);
        put(':');
        putDigits(secondsFromFirstDay % 60, 2);
        return this;
    }

    void endRow() throws IOException {
        if (quoted) {
            put('"');
            put('\r');
        }
        put('\n');
        inRow = false;
        if (length >= FLUSH_BYTES) {
            flush();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }

    private void flush() throws IOException {
        out.write(buffer, 0, length);
        length = 0;
    }

    private void startField() {
        if (inRow) {
            putQuoteIfQuoted();
            put(',');
        }
        putQuoteIfQuoted();
        inRow = true;
    }

    private void putQuoteIfQuoted() {
        if (quoted) {
            put('"');
        }
    }

    private void putDigits(long value, int minDigits) {
        int digits = 1;
        for (long power = 10; power <= value || digits < minDigits; power *= 10) {
            digits++;
        }
        long rest = value;
        for (int place = length + digits - 1; place >= length; place--) {
            buffer[place] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        length += digits;
    }

    private void put(char ascii) {
        buffer[length++] = (byte) ascii;
    }

    private void put(byte[] bytes) {
        System.arraycopy(bytes, 0, buffer, length, bytes.length);
        length += bytes.length;
    }
}
