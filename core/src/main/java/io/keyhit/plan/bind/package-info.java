/** Binds a job's names, terms, steps and targets to its tables. */
@NullMarked
package io.keyhit.plan.bind;

import org.jspecify.annotations.NullMarked;
