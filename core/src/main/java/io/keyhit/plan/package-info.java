/** Estimates sizes, chooses each lookup's strategy, loads what that needs, and explains it. */
@NullMarked
package io.keyhit.plan;

import org.jspecify.annotations.NullMarked;
