/** Encryption at rest, digests and unguessable text. */
@NullMarked
package dev.sluice.core.crypto;

import org.jspecify.annotations.NullMarked;
