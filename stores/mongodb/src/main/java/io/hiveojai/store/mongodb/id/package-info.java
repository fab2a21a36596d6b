/**
 * Maps MongoDB's ids, which may have any BSON type, to ours. Start at {@link
 * io.hiveojai.store.mongodb.id.BsonIds}.
 */
package io.hiveojai.store.mongodb.id;
