/**
 * Reads documents. {@code HBaseSplitPlanner} cuts a scan, and {@code HBaseDocumentReader} reads a
 * split.
 */
package io.hiveojai.store.hbase.read;
