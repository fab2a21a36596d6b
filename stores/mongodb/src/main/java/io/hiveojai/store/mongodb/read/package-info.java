/**
 * Turns a filter into queries and splits, and reads them. Start at {@link
 * io.hiveojai.store.mongodb.read.MongoSplitPlanner}.
 */
package io.hiveojai.store.mongodb.read;
