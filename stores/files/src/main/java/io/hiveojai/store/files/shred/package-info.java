/**
 * Writes a data file: it takes each document apart along the file's layout, and gives the values to
 * their columns. Start at {@code ColumnFileWriter}.
 */
package io.hiveojai.store.files.shred;
