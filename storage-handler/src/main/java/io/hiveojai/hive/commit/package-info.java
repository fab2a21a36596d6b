/**
 * Turns what tasks have staged into one commit for each statement and table. No one hook of Hive's
 * fires on every version and engine, so there are three ways in, and all end in {@code
 * WriteCommitter}. Hive 4 calls the storage handler, Hive 3 on Tez calls the metastore hook, and
 * Hive 3 on MapReduce runs {@code MapReduceCommitter}.
 */
package io.hiveojai.hive.commit;
