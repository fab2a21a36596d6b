/**
 * Splits, rows and batches for Hive's scans. Start at {@code DocumentInputFormat}. Metastores hold
 * its name, so that must not change.
 */
package io.hiveojai.hive.read;
