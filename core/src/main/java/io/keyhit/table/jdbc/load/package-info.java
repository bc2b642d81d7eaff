/** Writing to databases: one transaction for each, in which the loads take effect one after another. */
@NullMarked
package io.keyhit.table.jdbc.load;

import org.jspecify.annotations.NullMarked;
