/** Generated sales and support data, and SQL over it. */
@NullMarked
package dev.sluice.sandbox.warehouse;

import org.jspecify.annotations.NullMarked;
