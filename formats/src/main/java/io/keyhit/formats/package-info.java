/** The file formats and compressions that need a library. The core finds them when a file's name asks for one. */
@NullMarked
package io.keyhit.formats;

import org.jspecify.annotations.NullMarked;
