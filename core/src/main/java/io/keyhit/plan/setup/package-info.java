/** What a run is given: its settings, parameters, files, connections and locks. */
@NullMarked
package io.keyhit.plan.setup;

import org.jspecify.annotations.NullMarked;
