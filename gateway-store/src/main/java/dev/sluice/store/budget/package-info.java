/** Reading and topping up the tallies of budgets. */
@NullMarked
package dev.sluice.store.budget;

import org.jspecify.annotations.NullMarked;
