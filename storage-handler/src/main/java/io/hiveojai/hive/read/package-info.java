/** Splits and rows for Hive's scans. */
package io.hiveojai.hive.read;
