/** Identity providers, and their JWTs as bearer tokens. */
@NullMarked
package dev.sluice.auth.idp;

import org.jspecify.annotations.NullMarked;
