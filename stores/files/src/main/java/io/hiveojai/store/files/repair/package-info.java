/**
 * What {@code hive-ojai verify} does: {@code TableInspection} finds damaged files, and {@code
 * TableRepair} takes the versions that need them out of the table.
 */
package io.hiveojai.store.files.repair;
