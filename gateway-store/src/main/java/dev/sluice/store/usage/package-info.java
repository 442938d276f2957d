/** Roll-ups of the call log, and the job that fills them and the log's index. */
@NullMarked
package dev.sluice.store.usage;

import org.jspecify.annotations.NullMarked;
