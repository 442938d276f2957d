/** Reading configuration, with errors that name the key and the remedy. */
@NullMarked
package dev.sluice.core.config;

import org.jspecify.annotations.NullMarked;
