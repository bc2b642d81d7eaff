/** Writes the files of the package that are made from the commands and the job's keys. Never shipped itself. */
@NullMarked
package io.keyhit.distribution;

import org.jspecify.annotations.NullMarked;
