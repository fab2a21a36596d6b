/**
 * Converts documents to a table's rows. {@link io.hiveojai.mapping.read.RowConverter} builds a tree
 * of converters once for a table, and reuses it for every row, whatever the source of the values.
 */
package io.hiveojai.mapping.read;
