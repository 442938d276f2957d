/** The call log: batched writing, recovery after a crash, and reading. */
@NullMarked
package dev.sluice.store.log;

import org.jspecify.annotations.NullMarked;
