package dev.sluice.core.sql;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement reads, and how.
 *
 * @param opaque why {@code tables} may be incomplete, with how to rewrite the statement; null if they are all there
 */
public record SqlStructure(
        Set<TableName> tables,
        @Nullable String opaque,
        boolean selectStar,
        boolean hasWhere,
        boolean hasLimit,
        boolean crossJoin) {}
