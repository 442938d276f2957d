/** What the listener and the upstream client share: threads, buffers and the bound on their memory. */
@NullMarked
package dev.sluice.server.net;

import org.jspecify.annotations.NullMarked;
