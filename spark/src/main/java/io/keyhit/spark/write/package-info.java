/** A whole job's files, which appear whole or not at all. */
@NullMarked
package io.keyhit.spark.write;

import org.jspecify.annotations.NullMarked;
