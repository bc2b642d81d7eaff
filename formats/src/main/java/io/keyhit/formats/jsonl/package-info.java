/** JSON Lines: an object on each line. */
@NullMarked
package io.keyhit.formats.jsonl;

import org.jspecify.annotations.NullMarked;
