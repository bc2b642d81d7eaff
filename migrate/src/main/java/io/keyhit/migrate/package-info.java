/** Turns a PowerCenter export into jobs, a schema and a report. */
@NullMarked
package io.keyhit.migrate;

import org.jspecify.annotations.NullMarked;
