/**
 * Reads a data file of format 2. It skips the blocks that a filter rules out, and decodes only the
 * columns of the paths that a scan names. Start at {@code ColumnFileReader}.
 */
package io.hiveojai.store.files.columns;
