/** The configuration's sources, and the services that edit its entries and secrets. */
@NullMarked
package dev.sluice.admin.config;

import org.jspecify.annotations.NullMarked;
