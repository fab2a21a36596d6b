/**
 * Document tables as MongoDB collections of ordinary BSON, which other programs read and write too.
 * See docs/mongodb.md. Start at {@link io.hiveojai.store.mongodb.MongoTable}, which hands its work
 * to the packages {@code read}, {@code staging} and {@code commit}.
 */
package io.hiveojai.store.mongodb;
