/**
 * A document table's definition in Hive. {@code TableSpec} (read it first) checks the properties
 * and columns, and {@code TableAddress} leads from them to the documents in a store.
 */
package io.hiveojai.hive.table;
