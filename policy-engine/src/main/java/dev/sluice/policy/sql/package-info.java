/** The SQL guard, table rules and estimates: knowing a statement and its price before it runs. */
@NullMarked
package dev.sluice.policy.sql;

import org.jspecify.annotations.NullMarked;
