package io.keyhit.table;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A column that orders a table's rows. {@code nullsFirst} is null if the table does not say. */
public record OrderItem(
        int column, boolean descending, @Nullable Boolean nullsFirst) implements Serializable {}
