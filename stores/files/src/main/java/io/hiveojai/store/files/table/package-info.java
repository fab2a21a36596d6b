/**
 * One table's versions: the snapshots, and the data files that each lists. Start at {@code
 * FileTable}.
 */
package io.hiveojai.store.files.table;
