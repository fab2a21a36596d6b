/**
 * Converts between raw BSON and our streams of values, without a server. Start at {@link
 * io.hiveojai.store.mongodb.bson.BsonDecoder}.
 */
package io.hiveojai.store.mongodb.bson;
