/**
 * Stages a task's documents as a part, in memory or in HFiles. Nothing is visible until the commit.
 * Start at {@code HBasePartWriter}.
 */
package io.hiveojai.store.hbase.write;
