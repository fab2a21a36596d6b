/**
 * From Hive's rows to OJAI values. One small emitter for each Hive type is built once for a table,
 * and pushes values into any sink: a store's encoding or JSON text.
 */
package io.hiveojai.mapping.write;
