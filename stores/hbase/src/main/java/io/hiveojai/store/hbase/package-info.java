/**
 * Document tables on HBase: the id is the row key, and the document one cell. A cell's timestamp
 * comes from the table's version, so that the order of commits decides. See docs/hbase.md.
 */
package io.hiveojai.store.hbase;
