/**
 * A table as Paimon keeps it: schemas, snapshots and manifests. No other package calls Paimon's
 * store, commit and manifest classes. Start at {@code PaimonTable}.
 */
package io.hiveojai.store.files.paimon;
