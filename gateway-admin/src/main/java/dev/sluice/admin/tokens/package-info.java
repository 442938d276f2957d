/** Issuing and revoking personal access tokens. */
@NullMarked
package dev.sluice.admin.tokens;

import org.jspecify.annotations.NullMarked;
