/** The inbox of held calls, and the page where one is decided. */
@NullMarked
package dev.sluice.admin.console.approvals;

import org.jspecify.annotations.NullMarked;
