/**
 * What the readers of both formats of data file share: picking the rows of a batch that a scan
 * wants. Start at {@code DataFileReader}.
 */
package io.hiveojai.store.files.scan;
