/** One mapping as instances and ports, with mapplets, shortcuts and the overrides of its session applied. */
@NullMarked
package io.keyhit.migrate.graph;

import org.jspecify.annotations.NullMarked;
