/** The ways of supplying a lookup with reference rows. Each fills ordinary indexes with some or all of them. */
@NullMarked
package io.keyhit.strategy;

import org.jspecify.annotations.NullMarked;
