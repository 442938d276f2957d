/** Users, their leaving and returning, and the clients that they have signed in to. */
@NullMarked
package dev.sluice.admin.users;

import org.jspecify.annotations.NullMarked;
