package io.keyhit.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.keyhit.formats.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Walks the headers of one column's pages, through all row groups. One thread calls at a time. */
final class ColumnPages {
    private static final int USUAL_HEADER_BYTES = 512;

    private final FileBytes file;
    private final Iterator<RowGroup> groups;
    private final Footer.Field field;
    private final boolean isUtf8;
    private final String part;
    private @Nullable PageReader reader;
    private @Nullable Page dictionary;
    private @Nullable Page current;
    private long position;
    private long groupEndRow;

    ColumnPages(FileBytes file, List<RowGroup> groups, Footer.Field field, boolean isUtf8) {
        this.file = file;
        this.groups = groups.iterator();
        this.field = field;
        this.isUtf8 = isUtf8;
        this.part = "a page of column " + field.name();
    }

    /** The page of a row, which is in the page that was last asked for or is the first after it. */
    Page holding(long row) {
        while (current == null || current.endRow() == row) {
            current = Damage.guard(file, part, () -> next(row));
        }
        return current;
    }

    private Page next(long row) throws IOException {
        while (row == groupEndRow) {
            enter(groups.next());
        }
        PageReader pages = requireNonNull(reader);
        while (true) {
            PageHeader header = header();
            long start = position;
            Damage.require(header.getCompressed_page_size() >= 0);
            position += header.getCompressed_page_size();
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                dictionary = new Page(0, 0, () -> Damage.guard(file, part, () -> pages.dictionary(header, start)));
            } else if (header.getType() != PageType.INDEX_PAGE) {
                int rows = PageReader.rows(header);
                Damage.require(rows >= 0 && rows <= groupEndRow - row);
                Page entries = dictionary;
                return new Page(
                        row, row + rows, () -> Damage.guard(file, part, () -> pages.data(header, start, entries)));
            }
        }
    }

    private void enter(RowGroup group) {
        ColumnMetaData chunk = field.chunkIn(group);
        long entries = chunk.getDictionary_page_offset();
        position = entries > 0 ? Math.min(entries, chunk.getData_page_offset()) : chunk.getData_page_offset();
        reader = new PageReader(file, field, requireNonNull(chunk.getCodec()), isUtf8);
        dictionary = null;
        groupEndRow += group.getNum_rows();
    }

    private PageHeader header() throws IOException {
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(
                        new BufferedInputStream(Channels.newInputStream(file.position(position)), USUAL_HEADER_BYTES))
                .get();
        PageHeader header = Util.readPageHeader(counted);
        position += counted.getCount();
        return header;
    }
}
