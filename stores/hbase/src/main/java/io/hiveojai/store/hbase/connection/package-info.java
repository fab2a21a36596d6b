/**
 * Reaches the cluster that a URI names, and reports its failures. The other packages make their
 * calls through {@code HBaseTableClient}.
 */
package io.hiveojai.store.hbase.connection;
