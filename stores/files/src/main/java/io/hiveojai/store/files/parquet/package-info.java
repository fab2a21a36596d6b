/**
 * Reads the data files of format 1, which are Parquet, through Paimon's reader. Start at {@code
 * ParquetDocumentReader}.
 */
package io.hiveojai.store.files.parquet;
