/** A stand-in for a company's OpenID Connect provider. */
@NullMarked
package dev.sluice.sandbox.identity;

import org.jspecify.annotations.NullMarked;
