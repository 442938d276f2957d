/** HTTP off the call path, in both directions, without the sockets. Everything here may block. */
@NullMarked
package dev.sluice.core.http;

import org.jspecify.annotations.NullMarked;
