/** PowerCenter's types, and its expressions and SQL as Keyhit needs them. */
@NullMarked
package io.keyhit.migrate.formula;

import org.jspecify.annotations.NullMarked;
