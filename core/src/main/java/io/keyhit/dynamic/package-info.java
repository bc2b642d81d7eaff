/** Caches that each row may change: an ordered overlay on an ordinary index. */
@NullMarked
package io.keyhit.dynamic;

import org.jspecify.annotations.NullMarked;
