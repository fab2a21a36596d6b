/**
 * The default store: each document table is a folder of column files on a Hadoop file system.
 * docs/formats.md defines the format. Start at {@code FileDocumentTable}.
 *
 * <p>Each of these packages uses only those before it:
 *
 * <ul>
 *   <li>Bytes: {@code fs}, {@code objects}, {@code page} and {@code section}.
 *   <li>One data file: {@code format}, {@code layout}, {@code scan}, {@code shred}, {@code
 *       columns}, {@code parquet} and {@code index}.
 *   <li>A table: {@code paimon}, {@code table}, {@code read}, {@code repair}, {@code write}, {@code
 *       commit} and {@code maintenance}.
 * </ul>
 */
package io.hiveojai.store.files;
