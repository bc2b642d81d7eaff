/** A job as it is being put together, and its text. */
@NullMarked
package io.keyhit.migrate.draft;

import org.jspecify.annotations.NullMarked;
