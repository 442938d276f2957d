/** What the caller is, and may do. */
@NullMarked
package dev.sluice.admin.me;

import org.jspecify.annotations.NullMarked;
