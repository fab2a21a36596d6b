/**
 * Holds a write's documents until its commit. Nothing here changes the table's own collection.
 * Start at {@link io.hiveojai.store.mongodb.staging.MongoPartWriter}.
 */
package io.hiveojai.store.mongodb.staging;
