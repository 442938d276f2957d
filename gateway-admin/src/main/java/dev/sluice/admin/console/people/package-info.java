/** Users, teams and virtual accounts, for admins. */
@NullMarked
package dev.sluice.admin.console.people;

import org.jspecify.annotations.NullMarked;
