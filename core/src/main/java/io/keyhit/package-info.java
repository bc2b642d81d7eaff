/**
 * Keyhit as a library. {@link io.keyhit.Job} builds or loads a job and runs it, and {@link io.keyhit.Lookup} opens one
 * lookup for a program to probe. Failures are {@link io.keyhit.error.KeyhitException}s. That class and this package are
 * the whole API: all other packages are internal, and change without notice.
 */
@NullMarked
package io.keyhit;

import org.jspecify.annotations.NullMarked;
