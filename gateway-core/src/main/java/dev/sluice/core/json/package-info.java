/** JSON that is checked once and then passed on as the bytes that came in. */
@NullMarked
package dev.sluice.core.json;

import org.jspecify.annotations.NullMarked;
