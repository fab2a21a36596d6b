/**
 * Tells Hive's optimizer how large a table is, and decides by sizes whether a join prunes its scan.
 * Start at {@code TableSize}.
 */
package io.hiveojai.hive.statistics;
