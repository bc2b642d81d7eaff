/** A job bound on the driver, and its legs on the executors. */
@NullMarked
package io.keyhit.spark.run;

import org.jspecify.annotations.NullMarked;
