/**
 * Plans splits, and reads them by merging sorted runs in bounded memory. Start at {@code
 * SplitPlanner} and {@code FileDocumentReader}.
 */
package io.hiveojai.store.files.read;
