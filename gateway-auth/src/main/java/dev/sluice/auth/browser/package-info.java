/** Pages, cookies and forms for a person's browser. */
@NullMarked
package dev.sluice.auth.browser;

import org.jspecify.annotations.NullMarked;
