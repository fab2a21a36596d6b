/**
 * Plans splits and reads them. Each file is read alone, once its replaced rows are known, and files
 * are merged only to give their documents in id order. Start at {@code SplitPlanner} and {@code
 * FileDocumentReader}.
 */
package io.hiveojai.store.files.read;
