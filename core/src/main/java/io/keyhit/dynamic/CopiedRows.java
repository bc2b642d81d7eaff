package io.keyhit.dynamic;

import io.keyhit.data.TextBuilder;
import io.keyhit.data.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies of rows of a dynamic cache, for some of a batch's rows. */
final class CopiedRows {
    private final TextBuilder bytes;
    private final int[] starts;

    CopiedRows(int rows, int width) {
        this.bytes = new TextBuilder(0, 32L * rows * width);
        this.starts = new int[rows];
        Arrays.fill(starts, Cells.Block.NONE);
    }

    /** One row, or none if it is null. */
    static Cells.Block of(@Nullable Cells row) {
        CopiedRows copy = new CopiedRows(1, 1);
        if (row != null) {
            copy.set(0, row);
        }
        return copy.block();
    }

    void set(int row, Cells cells) {
        starts[row] = bytes.position();
        Words.copyCached(cells.bytes(), cells.start(), bytes.reserve(cells.size()), starts[row], cells.size());
        bytes.moveTo(starts[row] + cells.size());
    }

    boolean has(int row) {
        return starts[row] != Cells.Block.NONE;
    }

    /** A view of those so far. */
    Cells.Block block() {
        return new Cells.Block(bytes.reserve(0), starts);
    }
}
