/** Stored access tokens. */
@NullMarked
package dev.sluice.store.token;

import org.jspecify.annotations.NullMarked;
