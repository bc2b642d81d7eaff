/** The export as it is written. */
@NullMarked
package io.keyhit.migrate.export;

import org.jspecify.annotations.NullMarked;
