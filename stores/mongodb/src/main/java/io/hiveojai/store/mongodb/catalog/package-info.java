/**
 * What the add-on records about a table: its identity, its commit state and its recent commits.
 * Start at {@link io.hiveojai.store.mongodb.catalog.CollectionTable}.
 */
package io.hiveojai.store.mongodb.catalog;
