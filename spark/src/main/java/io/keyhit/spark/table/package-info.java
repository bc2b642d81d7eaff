/** The tables that Spark reads. */
@NullMarked
package io.keyhit.spark.table;

import org.jspecify.annotations.NullMarked;
