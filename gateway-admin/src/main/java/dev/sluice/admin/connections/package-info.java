/** Users' consents and overrides as they are administered, and the revoking of them. */
@NullMarked
package dev.sluice.admin.connections;

import org.jspecify.annotations.NullMarked;
