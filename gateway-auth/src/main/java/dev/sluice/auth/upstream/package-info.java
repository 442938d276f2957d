/** Sluice as the OAuth client of an upstream. */
@NullMarked
package dev.sluice.auth.upstream;

import org.jspecify.annotations.NullMarked;
