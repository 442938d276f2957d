/** Reviewing what upstreams offer against what is configured. */
@NullMarked
package dev.sluice.admin.tools;

import org.jspecify.annotations.NullMarked;
