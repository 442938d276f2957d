/** One door for every kind of bearer token. */
@NullMarked
package dev.sluice.auth.bearer;

import org.jspecify.annotations.NullMarked;
