/** What all administrative services share: permissions, refusals, versions and paging. */
@NullMarked
package dev.sluice.admin.service;

import org.jspecify.annotations.NullMarked;
