/** What outlasts a run: persistent caches, and changes that are written back. */
@NullMarked
package io.keyhit.plan.keep;

import org.jspecify.annotations.NullMarked;
