/**
 * The default store: each document table is an Apache Paimon primary-key table in a folder of a
 * Hadoop file system. docs/formats.md defines the format. Start at {@code FileDocumentTable}.
 *
 * <p>Each of these packages uses only those before it: {@code fs}, {@code format}, {@code parquet},
 * {@code paimon}, {@code read}, {@code write}, {@code commit}, {@code maintenance}, {@code repair}.
 */
package io.hiveojai.store.files;
