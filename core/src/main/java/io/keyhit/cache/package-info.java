/** Persistent caches: their files, their folder, and whether one may serve. */
@NullMarked
package io.keyhit.cache;

import org.jspecify.annotations.NullMarked;
