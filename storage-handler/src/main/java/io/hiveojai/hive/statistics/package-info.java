/** Tells Hive's optimizer how large a table is. Start at {@code TableSize}. */
package io.hiveojai.hive.statistics;
