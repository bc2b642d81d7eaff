/** Spark's rows as batches and back, and batches as bytes. */
@NullMarked
package io.keyhit.spark.rows;

import org.jspecify.annotations.NullMarked;
