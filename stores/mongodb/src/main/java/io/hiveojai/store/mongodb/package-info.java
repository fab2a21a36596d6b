/**
 * Document tables as MongoDB collections of ordinary BSON, which other programs read and write too.
 * See docs/mongodb.md.
 */
package io.hiveojai.store.mongodb;
