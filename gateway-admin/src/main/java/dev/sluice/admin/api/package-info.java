/** The frame of the API: one route table for dispatch, authorization and the OpenAPI document. */
@NullMarked
package dev.sluice.admin.api;

import org.jspecify.annotations.NullMarked;
