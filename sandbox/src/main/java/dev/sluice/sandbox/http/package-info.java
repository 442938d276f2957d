/** What both stand-ins need to serve HTTP on loopback. */
@NullMarked
package dev.sluice.sandbox.http;

import org.jspecify.annotations.NullMarked;
