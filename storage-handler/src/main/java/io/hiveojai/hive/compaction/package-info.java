/**
 * Full compaction as a Hive job, which a user starts with {@code INSERT INTO t SELECT * FROM t
 * WHERE ojai_compact()}. Start at {@code CompactionJob}.
 */
package io.hiveojai.hive.compaction;
