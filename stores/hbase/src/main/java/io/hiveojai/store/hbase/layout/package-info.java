/**
 * What is stored where: table names, column families and staging folders. Start at {@code
 * HBaseLayout}.
 */
package io.hiveojai.store.hbase.layout;
