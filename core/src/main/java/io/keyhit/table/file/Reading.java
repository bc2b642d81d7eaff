package io.keyhit.table.file;

import io.keyhit.data.Names;
import io.keyhit.job.FileOptions;
import io.keyhit.job.TypeSpec;
import io.keyhit.storage.Scratch;
import io.keyhit.value.Lineage;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How to read the files of a table.
 *
 * @param isSource whether the columns that a rejects file adds are left out
 * @param chunkBytes the size of a chunk, or 0 to choose it
 * @param memory the budget in bytes, which bounds the window of an archive
 * @param declared the types that the job declares, by the column's {@link io.keyhit.data.Names#key}
 * @param demanded the keys of the columns whose values are used, which holds for every file and every scan
 */
public record Reading(
        FileOptions options,
        boolean isSource,
        int chunkBytes,
        long memory,
        Map<String, TypeSpec> declared,
        Set<String> demanded,
        Scratch scratch) {
    public Reading with(FileOptions other) {
        return new Reading(other, isSource, chunkBytes, memory, declared, demanded, scratch);
    }

    /** The lineage of a column that need not be read unless it is demanded. */
    public Lineage lineageOf(String column) {
        return new Lineage(() -> demanded.add(Names.key(column)), false);
    }

    /** How many of a file's columns are the table's. */
    public int ownColumns(List<String> names) {
        return isSource ? RejectsFile.ownColumns(names) : names.size();
    }
}
