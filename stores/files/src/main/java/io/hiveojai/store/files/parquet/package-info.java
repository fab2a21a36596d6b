/**
 * The rows of one data file, as Paimon's Parquet reader and writer need them. {@code
 * DataFileReader} reads them into vectors, and {@code DocumentShredder} makes a row from a
 * document.
 */
package io.hiveojai.store.files.parquet;
