/** A lookup as an SQL function. */
@NullMarked
package io.keyhit.spark.function;

import org.jspecify.annotations.NullMarked;
