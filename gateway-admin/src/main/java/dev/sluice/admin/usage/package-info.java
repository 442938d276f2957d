/** What agents did and what it cost, as far as the one who asks may see. */
@NullMarked
package dev.sluice.admin.usage;

import org.jspecify.annotations.NullMarked;
