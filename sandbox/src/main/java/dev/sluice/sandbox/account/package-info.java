/** The account's objects and grants, and the statements that manage them. */
@NullMarked
package dev.sluice.sandbox.account;

import org.jspecify.annotations.NullMarked;
