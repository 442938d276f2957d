/** Signing a browser in: with an identity provider, with Snowflake, or by a one-use link. */
@NullMarked
package dev.sluice.auth.signin;

import org.jspecify.annotations.NullMarked;
