/**
 * Document tables on HBase. The id is the row key, and the document is one cell. Start at {@code
 * HBaseTable}, which hands each job to one of the packages below. See docs/hbase.md.
 */
package io.hiveojai.store.hbase;
