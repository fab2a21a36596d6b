/**
 * The conversion table: from OJAI values to Hive's Writables. There is one small converter for each
 * Hive type. A tree of them is built once for a table and reused for every row, whatever the source
 * of the values.
 */
package io.hiveojai.mapping.read;
