/** The compressions of whole files. */
@NullMarked
package io.keyhit.formats.archive;

import org.jspecify.annotations.NullMarked;
