/** Staging a write: the writers that tasks fill, and edits of stored documents. */
package io.hiveojai.store.write;
