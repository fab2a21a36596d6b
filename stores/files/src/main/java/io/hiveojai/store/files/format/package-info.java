/**
 * What a data file is: its name, columns, bucket and checksums, and how files form sorted runs.
 * Start at {@code DataFile}.
 */
package io.hiveojai.store.files.format;
