package io.keyhit.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.keyhit.data.Limits;
import io.keyhit.data.Slice;
import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.formats.FileBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads, checks, unpacks and decodes the pages of one column in one row group. Any thread may call it. */
final class PageReader {
    /** Several times what any writer puts in a page unasked. */
    static final int MOST_BYTES = 512 << 20;

    private final FileBytes file;
    private final Footer.Field field;
    private final CompressionCodec codec;
    private final boolean isUtf8;

    PageReader(FileBytes file, Footer.Field field, CompressionCodec codec, boolean isUtf8) {
        this.file = file;
        this.field = field;
        this.codec = codec;
        this.isUtf8 = isUtf8;
    }

    static int rows(PageHeader header) {
        return header.getType() == PageType.DATA_PAGE_V2
                ? requireNonNull(header.getData_page_header_v2()).getNum_values()
                : requireNonNull(header.getData_page_header()).getNum_values();
    }

    PageValues dictionary(PageHeader header, long start) throws IOException {
        int count = requireNonNull(header.getDictionary_page_header()).getNum_values();
        Bits bits = unpacked(stored(header, start, count), header.getUncompressed_page_size());
        long[] words = new long[count];
        return new PageValues(words, decode(Encoding.PLAIN, bits, words, count), null);
    }

    PageValues data(PageHeader header, long start, @Nullable Page dictionary) throws IOException {
        Bits stored = stored(header, start, rows(header));
        if (header.getType() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 page = requireNonNull(header.getData_page_header_v2());
            int length = stored.remaining();
            stored.take(page.getRepetition_levels_byte_length());
            Bits levels = stored.part(page.getDefinition_levels_byte_length());
            int size = header.getUncompressed_page_size() - (length - stored.remaining());
            Bits values = !page.isIs_compressed() || size == 0 ? stored : unpacked(stored, size);
            return rows(
                    page.getNum_values(),
                    field.isOptional() ? levels : null,
                    requireNonNull(page.getEncoding()),
                    values,
                    dictionary);
        }
        DataPageHeader page = requireNonNull(header.getData_page_header());
        Bits bits = unpacked(stored, header.getUncompressed_page_size());
        if (field.isOptional() && page.getDefinition_level_encoding() != Encoding.RLE) {
            throw unknown("encoding " + page.getDefinition_level_encoding());
        }
        return rows(
                page.getNum_values(),
                field.isOptional() ? bits.part(bits.int32()) : null,
                requireNonNull(page.getEncoding()),
                bits,
                dictionary);
    }

    private Bits stored(PageHeader header, long start, int count) throws IOException {
        if (header.getUncompressed_page_size() > MOST_BYTES || count > MOST_BYTES / Long.BYTES) {
            throw KeyhitException.data(
                    file.name() + ": a page of column " + field.name()
                            + " unpacks to more than 512 MiB, which is the limit. If the file is sound, write it with smaller pages.");
        }
        int length = header.getCompressed_page_size();
        byte[] bytes = file.read(start, length);
        if (header.isSetCrc()) {
            CRC32 sum = new CRC32();
            sum.update(bytes, 0, length);
            Damage.require((int) sum.getValue() == header.getCrc());
        }
        return new Bits(bytes, 0, length);
    }

    private Bits unpacked(Bits packed, int size) throws IOException {
        if (codec == CompressionCodec.LZO) {
            throw unknown("compression " + codec);
        }
        return codec == CompressionCodec.UNCOMPRESSED ? packed : Codecs.unpack(codec, packed, size);
    }

    private KeyhitException unknown(String what) {
        return KeyhitException.data(file.name() + ": column " + field.name() + " has the " + what
                + ", which Keyhit cannot read. Write the file with another.");
    }

    private PageValues rows(int rows, @Nullable Bits levels, Encoding encoding, Bits bits, @Nullable Page dictionary)
            throws IOException {
        long[] words = new long[rows];
        boolean[] nulls = new boolean[levels == null ? 0 : rows];
        int count = rows;
        if (levels != null) {
            levels.runs(1, words, rows);
            count = markNulls(words, nulls);
        }
        byte[] bytes;
        if (count == 0) {
            bytes = bits.bytes();
        } else if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            PageValues entries = requireNonNull(dictionary).values();
            bits.runs(bits.uint8(), words, count);
            lookUp(words, count, entries.words());
            bytes = entries.bytes();
        } else {
            bytes = decode(encoding, bits, words, count);
        }
        if (count < rows) {
            spread(words, count, nulls);
        }
        return new PageValues(words, bytes, count < rows ? nulls : null);
    }

    /** Returns the number of values. */
    private static int markNulls(long[] levels, boolean[] nulls) {
        int count = 0;
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = levels[row] == 0;
            count += nulls[row] ? 0 : 1;
        }
        return count;
    }

    private static void lookUp(long[] words, int count, long[] entries) {
        for (int i = 0; i < count; i++) {
            words[i] = entries[(int) words[i]];
        }
    }

    /** Moves the values from the front to their rows. */
    private static void spread(long[] words, int count, boolean[] nulls) {
        for (int row = nulls.length - 1, next = count; row >= 0; row--) {
            words[row] = nulls[row] ? Slice.NULL : words[--next];
        }
    }

    /** Returns the bytes that slices refer to. */
    private byte[] decode(Encoding encoding, Bits bits, long[] words, int count) throws IOException {
        byte[] bytes = switch (encoding) {
            case PLAIN -> Encodings.plain(field.element(), bits, words, count);
            case RLE -> Encodings.booleanRuns(field.element(), bits, words, count);
            case DELTA_BINARY_PACKED -> Encodings.deltas(field.element(), bits, words, count);
            case DELTA_LENGTH_BYTE_ARRAY -> Encodings.lengthsFirst(field.element(), bits, words, count);
            case DELTA_BYTE_ARRAY -> Encodings.sharedPrefixes(field.element(), bits, words, count);
            case BYTE_STREAM_SPLIT -> Encodings.splitStreams(field.element(), bits, words, count);
            default -> throw unknown("encoding " + encoding);
        };
        if (isUtf8) {
            inspectText(bytes, words, count);
        }
        return bytes;
    }

    /** Looking at an entry of a dictionary here spares a writer from looking at each row that has it. */
    private void inspectText(byte[] bytes, long[] slices, int count) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer text = ByteBuffer.wrap(bytes);
        CharBuffer decoded = CharBuffer.allocate(0);
        for (int i = 0; i < count; i++) {
            long slice = slices[i];
            if (Slice.length(slice) > Limits.ROW_BYTES) {
                throw KeyhitException.data(file.name() + ": a value of column " + field.name()
                        + " is past the limit of 64 MiB for a row.");
            }
            if (!isAscii(bytes, slice)) {
                decoded = decoded.capacity() < Slice.length(slice)
                        ? CharBuffer.allocate(2 * Slice.length(slice))
                        : decoded.clear();
                text.limit(Slice.end(slice)).position(Slice.start(slice));
                if (decoder.reset().decode(text, decoded, true).isError()) {
                    throw KeyhitException.data(file.name() + ": column " + field.name()
                            + " has text that is not UTF-8. Mend it where the file is made.");
                }
            }
            slices[i] = slice | (Slice.isPlain(bytes, slice, (byte) ',') ? Slice.PLAIN : 0);
        }
    }

    private static boolean isAscii(byte[] bytes, long slice) {
        int at = Slice.start(slice);
        long all = 0;
        for (; at + Long.BYTES <= Slice.end(slice); at += Long.BYTES) {
            all |= Words.get(bytes, at);
        }
        return ((all | (Words.get(bytes, at) & Words.firstBytes(Slice.end(slice) - at))) & Words.HIGH_BITS) == 0;
    }
}
