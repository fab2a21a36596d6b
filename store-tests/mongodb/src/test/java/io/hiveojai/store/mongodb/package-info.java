/** The MongoDB add-on, on real servers and beside the plain driver. */
package io.hiveojai.store.mongodb;
