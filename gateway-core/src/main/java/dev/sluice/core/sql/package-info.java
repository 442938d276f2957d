/** What is known of a statement before it runs. */
@NullMarked
package dev.sluice.core.sql;

import org.jspecify.annotations.NullMarked;
