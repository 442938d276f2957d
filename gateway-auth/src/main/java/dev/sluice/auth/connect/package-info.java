/** The browser trip in which a user consents at an upstream. */
@NullMarked
package dev.sluice.auth.connect;

import org.jspecify.annotations.NullMarked;
