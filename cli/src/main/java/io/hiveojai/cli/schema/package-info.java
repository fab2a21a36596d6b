/** Infers Hive columns from documents, and writes their DDL. Start at {@code InferredColumns}. */
package io.hiveojai.cli.schema;
