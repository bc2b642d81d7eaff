/** One class for each kind of transformation, which adds steps to a wide row and maps its ports to columns. */
@NullMarked
package io.keyhit.migrate.translate;

import org.jspecify.annotations.NullMarked;
