/** Compaction, snapshot expiry and orphan file clean-up. Start at {@code TableMaintenance}. */
package io.hiveojai.store.files.maintenance;
