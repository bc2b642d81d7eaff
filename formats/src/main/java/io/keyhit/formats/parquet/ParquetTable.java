package io.keyhit.formats.parquet;

import io.keyhit.data.Batch;
import io.keyhit.data.Limits;
import io.keyhit.data.Names;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Chunks;
import io.keyhit.formats.FileBytes;
import io.keyhit.job.TypeSpec;
import io.keyhit.table.file.FileRows;
import io.keyhit.table.file.Reading;
import io.keyhit.table.file.RejectsFile;
import io.keyhit.table.file.SampledRows;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file, of which only the columns in demand are read. A chunk ends where a page of any of those does. Whoever
 * first needs a page decodes all of it, and the chunks that follow share the result.
 */
final class ParquetTable implements FileRows {
    private static final int ROWS_A_CHUNK = 2048;
    private static final int VALUES_A_CHUNK = 256 << 10;
    private static final int USUAL_ROW_BYTES = 16;

    /** A column that is being read. */
    private record Needed(int position, ColumnPages pages, Meaning meaning) {}

    private final FileBytes file;
    private final Footer footer;
    private final Reading reading;
    private final List<@Nullable Meaning> meanings = new ArrayList<>();
    /** Of all the file's columns, of which the schema may lack the last. */
    private final List<Type> types = new ArrayList<>();

    private final Schema schema;
    private volatile long taken;

    ParquetTable(FileBytes file, Footer footer, Reading reading) {
        this.file = file;
        this.footer = footer;
        this.reading = reading;
        List<String> names = footer.fields().stream().map(Footer.Field::name).toList();
        int width = reading.ownColumns(names);
        requireFit(names.subList(0, width));
        SampledRows head = new SampledRows(reading, () -> new ParquetTable(file, footer, reading));
        List<Column> columns = new ArrayList<>();
        for (Footer.Field field : footer.fields()) {
            TypeSpec declared = reading.declared().get(Names.key(field.name()));
            Meaning meaning = field.isNested()
                    ? null
                    : Damage.guard(
                                    file,
                                    "its footer",
                                    () -> Optional.ofNullable(Meanings.of(field.element(), declared != null)))
                            .orElse(null);
            meanings.add(meaning);
            types.add(meaning == null ? Type.TEXT : typeOf(field, meaning, declared));
            if (columns.size() < width) {
                columns.add(head.column(columns.size(), field.name(), types.get(columns.size())));
            }
        }
        this.schema = new Schema(columns);
    }

    private void requireFit(List<String> names) {
        if (names.isEmpty() || RejectsFile.ownColumns(names) > Limits.COLUMNS) {
            throw KeyhitException.data(file.name()
                    + (names.isEmpty()
                            ? " is empty: it has no columns."
                            : ": the table is past the limit of 20,000 columns."));
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(Names.key(name))) {
                throw KeyhitException.data(
                        file.name() + ": two columns are named " + name + ". Rename one where the file is made.");
            }
        }
    }

    /** A column that the job gives another type is read as its text, to be converted as that of any file is. */
    private Type typeOf(Footer.Field field, Meaning meaning, @Nullable TypeSpec declared) {
        boolean untyped = declared == null
                ? meaning.type() == Type.TEXT && footer.untyped().contains(field.name())
                : declared.format() != null || declared.type() != meaning.type();
        return untyped ? Type.UNTYPED : meaning.type();
    }

    @Override
    public Chunks scan() {
        List<Needed> needed = new ArrayList<>();
        for (int position = 0; position < types.size(); position++) {
            Footer.Field field = footer.fields().get(position);
            if (position < schema.size()
                    ? reading.demanded().contains(Names.key(field.name()))
                    : position >= types.size() - 2) {
                Meaning meaning = meanings.get(position);
                if (meaning == null) {
                    throw KeyhitException.data(
                            file.name() + ": column " + field.name() + " holds "
                                    + (field.isNested() ? "lists, maps or structs" : "intervals")
                                    + ", which Keyhit cannot read. Leave it out of return or of the target's columns, or flatten it where the file is made.");
                }
                needed.add(
                        new Needed(position, new ColumnPages(file, footer.groups(), field, meaning.isUtf8()), meaning));
            }
        }
        int mostRows = reading.chunkBytes() > 0
                ? reading.chunkBytes() / USUAL_ROW_BYTES + 1
                : Math.min(ROWS_A_CHUNK, VALUES_A_CHUNK / Math.max(1, needed.size()));
        return lane -> next(needed, mostRows);
    }

    private Chunks.@Nullable Chunk next(List<Needed> needed, int mostRows) {
        long first = taken;
        long end = Math.min(footer.rows(), first + mostRows);
        if (end == first) {
            return null;
        }
        List<Page> pages = new ArrayList<>();
        for (Needed column : needed) {
            Page page = column.pages().holding(first);
            pages.add(page);
            end = Math.min(end, page.endRow());
        }
        taken = end;
        int size = (int) (end - first);
        return () -> decode(needed, pages, first, size);
    }

    private Batch decode(List<Needed> needed, List<Page> pages, long first, int size) {
        pages.forEach(Page::decodeUnlessTaken);
        Vector[] asRead = Vectors.nulls(types.subList(0, schema.size()), size);
        Vector[] typed = asRead.clone();
        Origin origin = new Origin(asRead, first + 1, row -> file.name() + " record " + (first + row + 1));
        Batch batch = new Batch(typed, Selection.all(size), origin, true);
        List<TextVector> marks = new ArrayList<>();
        for (int i = 0; i < needed.size(); i++) {
            int position = needed.get(i).position();
            Meaning meaning = needed.get(i).meaning();
            Page page = pages.get(i);
            Map<Integer, String> misfits = new TreeMap<>();
            Vector values = meaning.reader().read(page.values(), (int) (first - page.firstRow()), size, misfits);
            if (position >= schema.size()) {
                marks.add(values.text(batch.rows()));
            } else if (types.get(position) == Type.UNTYPED) {
                typed[position] = asRead[position] = spelled(values, misfits, batch.rows());
            } else {
                typed[position] = values;
                asRead[position] = misfits.isEmpty() ? values : spelled(values, misfits, batch.rows());
                misfits.forEach((row, text) -> batch.fail(
                        row,
                        RowError.badValue(
                                schema.column(position).name(),
                                () -> Wording.quote(text) + " is not "
                                        + meaning.type().description()
                                        + (meaning.type().isTime() ? " of the years 1 to 9999" : "")
                                        + ". To pass it on, declare the column as text in types.")));
            }
        }
        return marks.isEmpty() ? batch : RejectsFile.reread(batch, marks.get(0), marks.get(1));
    }

    private static TextVector spelled(Vector values, Map<Integer, String> misfits, Selection rows) {
        TextVector text = values.text(rows);
        if (misfits.isEmpty()) {
            return text;
        }
        TextBuilder all = new TextBuilder(rows.count());
        for (int row = 0; row < rows.count(); row++) {
            all.set(row, text, row);
        }
        misfits.forEach(all::set);
        return all.build();
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        return footer.rows();
    }

    @Override
    public double progress() {
        return (double) taken / Math.max(1, footer.rows());
    }

    @Override
    public boolean isRejects() {
        return schema.size() < types.size();
    }

    /** The file is closed with its content. */
    @Override
    public void close() {}
}
