/**
 * What a table's metadata says about a data file: its ids, its age, and which of its rows have been
 * replaced. Start at {@code DataFile}.
 */
package io.hiveojai.store.files.format;
