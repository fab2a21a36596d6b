/**
 * Reaches a server: its URI, the login, pooled clients, and the meaning of its errors. Start at
 * {@link io.hiveojai.store.mongodb.connection.MongoConnector}.
 */
package io.hiveojai.store.mongodb.connection;
