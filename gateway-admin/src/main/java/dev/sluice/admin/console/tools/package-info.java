/** The pages on which a server's managers choose and describe its tools. */
@NullMarked
package dev.sluice.admin.console.tools;

import org.jspecify.annotations.NullMarked;
