/** Copies, backups and the rotation of the key. */
@NullMarked
package dev.sluice.store.maintenance;

import org.jspecify.annotations.NullMarked;
