/** The configuration file, and the settings of the process itself. */
@NullMarked
package dev.sluice.server.config;

import org.jspecify.annotations.NullMarked;
