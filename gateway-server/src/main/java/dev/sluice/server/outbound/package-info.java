/** The two HTTP clients, one on the call path and one off it, and the proxy and trust that they share. */
@NullMarked
package dev.sluice.server.outbound;

import org.jspecify.annotations.NullMarked;
