/** Browser sessions, and the ways of getting one that are on offer. */
@NullMarked
package dev.sluice.auth.session;

import org.jspecify.annotations.NullMarked;
