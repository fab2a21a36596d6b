/**
 * The file system under a store: durable writes, checksums on metadata, each table's folder, and
 * the exceptions for files that cannot be read. Start at {@code StoreFileSystem}.
 */
package io.hiveojai.store.files.fs;
