/**
 * What a document table can do, whatever stores it. Reads are planned as splits that any process
 * can read; writes are staged by any number of processes and published by one commit. Knows no
 * Hive.
 */
package io.hiveojai.store;
