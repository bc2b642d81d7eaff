/** Workbooks. */
@NullMarked
package io.keyhit.formats.xlsx;

import org.jspecify.annotations.NullMarked;
