/** The command line: thin faces on the same services as everything else. */
@NullMarked
package dev.sluice.server.cli;

import org.jspecify.annotations.NullMarked;
