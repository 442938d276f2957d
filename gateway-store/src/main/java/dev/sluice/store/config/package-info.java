/** The sealed rows that the configuration is published in. */
@NullMarked
package dev.sluice.store.config;

import org.jspecify.annotations.NullMarked;
