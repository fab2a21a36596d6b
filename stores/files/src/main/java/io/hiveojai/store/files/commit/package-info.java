/** Publishes staged files as a new snapshot. Start at {@code SnapshotCommitter}. */
package io.hiveojai.store.files.commit;
