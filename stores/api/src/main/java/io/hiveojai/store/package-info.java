/**
 * What a store and its document tables can do, whatever keeps them. A read is planned as splits
 * that any process can read. A write is staged by any number of processes and published by one
 * commit. Nothing here knows Hive.
 */
package io.hiveojai.store;
