/** Looks at tables and keys in bounded memory: the findings of {@code profile}, and the job that {@code init} proposes. */
@NullMarked
package io.keyhit.profile;

import org.jspecify.annotations.NullMarked;
