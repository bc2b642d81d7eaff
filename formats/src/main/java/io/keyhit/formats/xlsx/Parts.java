package io.keyhit.formats.xlsx;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.formats.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The XML files in a workbook's archive. One that would unpack without end is refused before it is read. */
final class Parts {
    private static final long SMALL_BYTES = 8 << 20;
    // Deflating reaches 1,000. What is held in memory has no value twice, and so packs far less than a sheet may.
    private static final int STREAMED_RATIO = 500;
    private static final int HELD_RATIO = 100;

    private final FileBytes file;
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> entries = new HashMap<>();

    Parts(FileBytes file) throws IOException {
        this.file = file;
        String start = file.start(2);
        if (!start.equals("PK")) {
            throw KeyhitException.data(file.name()
                    + (start.equals("\u00D0\u00CF")
                            ? " is a workbook in the old format, or has a password. Save it as .xlsx without one."
                            : " is not a workbook. If it is delimited text, set format to csv."));
        }
        try {
            this.zip = ZipFile.builder().setSeekableByteChannel(file).get();
        } catch (IOException e) {
            throw damaged("its list of parts is missing");
        }
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            entries.put(entry.getName().toLowerCase(Locale.ROOT), entry);
        }
    }

    String name() {
        return file.name();
    }

    KeyhitException damaged(String finding) {
        return KeyhitException.data(file.name() + " is not a whole .xlsx workbook (" + finding
                + "). Get the file again, or save it as .xlsx.");
    }

    private ZipArchiveEntry entry(String part) {
        ZipArchiveEntry entry = entries.get(part.toLowerCase(Locale.ROOT));
        if (entry == null) {
            throw damaged("it lacks " + Wording.quote(part));
        }
        return entry;
    }

    long size(String part) {
        return entry(part).getSize();
    }

    /** A part of which little is kept. */
    Xml stream(String part) {
        return open(part, STREAMED_RATIO);
    }

    /** A part whose content is kept in memory. */
    Xml hold(String part) {
        return open(part, HELD_RATIO);
    }

    private Xml open(String part, int ratio) {
        ZipArchiveEntry entry = entry(part);
        if (entry.getSize() > SMALL_BYTES + ratio * Math.min(entry.getCompressedSize(), file.size())) {
            throw KeyhitException.data(file.name() + ": its part " + part + " unpacks to more than " + ratio
                    + " times its size, which is the limit. If the workbook is sound, save the sheet as CSV.");
        }
        Supplier<KeyhitException> damage = () -> damaged(part + " is damaged");
        try {
            return new Xml(file.name(), new Checked(zip.getInputStream(entry), entry), damage);
        } catch (IOException e) {
            throw damage.get();
        }
    }

    /** Holds a part to the size and the checksum that the archive gives for it. */
    private static final class Checked extends CheckedInputStream {
        private final ZipArchiveEntry entry;
        private long size;

        Checked(InputStream content, ZipArchiveEntry entry) {
            super(content, new CRC32());
            this.entry = entry;
        }

        @Override
        public int read(byte[] into, int at, int length) throws IOException {
            int count = super.read(into, at, length);
            size += Math.max(0, count);
            if (size > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
                throw new IOException("it is not what the archive says");
            }
            return count;
        }
    }
}
