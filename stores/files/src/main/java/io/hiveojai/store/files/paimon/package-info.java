/**
 * What Paimon does for a table: it keeps the schemas, which hold the table's settings, it hashes
 * ids to buckets, and it reads the manifests of format 1. No other package but {@code parquet}
 * calls more of Paimon than its file systems. Start at {@code PaimonSchemas}.
 */
package io.hiveojai.store.files.paimon;
