/** A document table's Hive definition: its properties, and the way to its store. */
package io.hiveojai.hive.table;
