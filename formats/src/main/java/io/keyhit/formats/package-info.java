/** What the readers and writers of several formats share. */
@NullMarked
package io.keyhit.formats;

import org.jspecify.annotations.NullMarked;
