/** The page that {@code --report} writes. Its templates escape all text, and nothing here is loaded without one. */
@NullMarked
package io.keyhit.cli.report;

import org.jspecify.annotations.NullMarked;
