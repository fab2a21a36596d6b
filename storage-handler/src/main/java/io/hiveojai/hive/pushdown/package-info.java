/**
 * Translates a query's conditions and columns into a store's filter and projection, so that the
 * store can read less. Start at {@code ScanPushDown}.
 */
package io.hiveojai.hive.pushdown;
