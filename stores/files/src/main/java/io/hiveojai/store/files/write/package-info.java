/**
 * Stages a write's data files, which no reader sees until they are committed. Start at {@code
 * FileDocumentWriter}.
 */
package io.hiveojai.store.files.write;
