/** The module's part of the configuration. */
@NullMarked
package dev.sluice.auth;

import org.jspecify.annotations.NullMarked;
