package dev.sluice.core.sql;

import java.util.Set;

/**
 * The database's plan for a query. Its figures are upper bounds.
 *
 * @param tables what it scans, seen through views
 * @param onlyLimitedScan whether it is one scan under a LIMIT, which stops early whatever the figures say
 */
public record Estimate(
        long bytes,
        long partitions,
        long partitionsTotal,
        Set<TableName> tables,
        boolean cartesianJoin,
        boolean onlyLimitedScan) {}
