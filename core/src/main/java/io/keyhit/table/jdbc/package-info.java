/** Connections, dialects and the reading of tables and queries. SQL fetches a superset of the rows, and Keyhit decides. */
@NullMarked
package io.keyhit.table.jdbc;

import org.jspecify.annotations.NullMarked;
