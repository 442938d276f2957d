/** The pages of servers, server groups and virtual servers. */
@NullMarked
package dev.sluice.admin.console.servers;

import org.jspecify.annotations.NullMarked;
