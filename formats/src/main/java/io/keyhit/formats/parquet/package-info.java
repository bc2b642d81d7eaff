/** Parquet. Only its metadata is left to a library, which needs no Hadoop and which Spark may supply. */
@NullMarked
package io.keyhit.formats.parquet;

import org.jspecify.annotations.NullMarked;
