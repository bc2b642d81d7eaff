/**
 * A plan as SQL. This is the only place that restates the rules of a match, so whatever it cannot prove to give Keyhit's
 * own rows is an {@link io.keyhit.pushdown.Obstacle}.
 */
@NullMarked
package io.keyhit.pushdown;

import org.jspecify.annotations.NullMarked;
