/** Names the objects of a Snowflake account, and asks the account about them. */
@NullMarked
package dev.sluice.snowflake.account;

import org.jspecify.annotations.NullMarked;
