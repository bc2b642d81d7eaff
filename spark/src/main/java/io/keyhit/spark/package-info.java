/** Keyhit on Spark. {@link io.keyhit.spark.KeyhitSpark} is the way in, and the packages below this one are internal. */
@NullMarked
package io.keyhit.spark;

import org.jspecify.annotations.NullMarked;
