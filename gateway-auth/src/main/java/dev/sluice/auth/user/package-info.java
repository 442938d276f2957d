/** Where users stand: their stored groups, and whether they have left. */
@NullMarked
package dev.sluice.auth.user;

import org.jspecify.annotations.NullMarked;
