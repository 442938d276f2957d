/** What is left of budgets, and topping them up. */
@NullMarked
package dev.sluice.admin.budgets;

import org.jspecify.annotations.NullMarked;
