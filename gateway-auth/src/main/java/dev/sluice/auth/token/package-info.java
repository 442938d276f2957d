/** Personal access tokens. */
@NullMarked
package dev.sluice.auth.token;

import org.jspecify.annotations.NullMarked;
