/** Each user's upstream tokens: encrypted at rest, and refreshed once at a time. */
@NullMarked
package dev.sluice.core.vault;

import org.jspecify.annotations.NullMarked;
