package io.keyhit.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.formats.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * What the end of a file says about the rest.
 *
 * @param untyped the names of the strings that were untyped when Keyhit wrote them
 */
record Footer(List<Field> fields, List<RowGroup> groups, long rows, Set<String> untyped) {
    private static final int TAIL = 8;
    private static final String ENCRYPTED = "PARE";

    /**
     * A column at the top of the schema.
     *
     * @param leaf the position of its chunk in each row group, if it is not nested
     */
    record Field(SchemaElement element, int leaf) {
        String name() {
            return requireNonNull(element.getName()).strip();
        }

        boolean isNested() {
            return !element.isSetType()
                    || element.getNum_children() > 0
                    || element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        ColumnMetaData chunkIn(RowGroup group) {
            return requireNonNull(requireNonNull(group.getColumns()).get(leaf).getMeta_data());
        }

        boolean isOptional() {
            return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        }
    }

    static Footer read(FileBytes file) {
        return Damage.guard(file, "its footer", () -> {
            FileMetaData metadata = metadata(file);
            if (metadata.isSetEncryption_algorithm()) {
                throw encrypted(file);
            }
            List<RowGroup> groups = requireNonNull(metadata.getRow_groups());
            List<Field> fields = fields(requireNonNull(metadata.getSchema()));
            long rows = 0;
            for (RowGroup group : groups) {
                check(group, fields);
                rows = Math.addExact(rows, group.getNum_rows());
            }
            return new Footer(fields, groups, rows, untyped(metadata));
        });
    }

    private static FileMetaData metadata(FileBytes file) throws IOException {
        String start = file.start(Parquet.MAGIC.length());
        if (start.equals(ENCRYPTED)) {
            throw encrypted(file);
        }
        if (!start.equals(Parquet.MAGIC)) {
            throw KeyhitException.data(file.name() + " is not a Parquet file. Name its real format in format.");
        }
        byte[] tail = file.read(Math.max(0, file.size() - TAIL), (int) Math.min(TAIL, file.size()));
        if (!new String(tail, Integer.BYTES, Parquet.MAGIC.length(), ISO_8859_1).equals(Parquet.MAGIC)) {
            throw KeyhitException.data(
                    file.name() + " is not a whole Parquet file (it ends early). Get the file again.");
        }
        int length = Words.getInt(tail, 0);
        return Util.readFileMetaData(
                new ByteArrayInputStream(file.read(file.size() - TAIL - length, length), 0, length));
    }

    private static KeyhitException encrypted(FileBytes file) {
        return KeyhitException.data(file.name() + " is encrypted. Write it again without encryption.");
    }

    /** The schema is a tree, listed depth first from its root. */
    private static List<Field> fields(List<SchemaElement> schema) throws IOException {
        List<Field> fields = new ArrayList<>();
        int leaves = 0;
        long descendants = 0;
        for (SchemaElement element : schema.subList(1, schema.size())) {
            if (descendants == 0) {
                fields.add(new Field(element, leaves));
            } else {
                descendants--;
            }
            descendants += element.getNum_children();
            leaves += element.isSetType() && element.getNum_children() == 0 ? 1 : 0;
        }
        Damage.require(descendants == 0 && fields.size() == schema.get(0).getNum_children());
        return fields;
    }

    private static void check(RowGroup group, List<Field> fields) throws IOException {
        Damage.require(group.getNum_rows() >= 0);
        for (Field field : fields) {
            if (!field.isNested()) {
                ColumnMetaData chunk = field.chunkIn(group);
                Damage.require(
                        chunk.getType() == field.element().getType() && chunk.getNum_values() == group.getNum_rows());
            }
        }
    }

    private static Set<String> untyped(FileMetaData metadata) {
        Set<String> names = new HashSet<>();
        for (KeyValue entry : Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())) {
            if (Parquet.UNTYPED_COLUMNS.equals(entry.getKey()) && entry.getValue() != null) {
                names.addAll(Arrays.asList(entry.getValue().split("\0")));
            }
        }
        return names;
    }
}
