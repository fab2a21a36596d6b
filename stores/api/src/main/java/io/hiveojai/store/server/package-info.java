/**
 * What the stores on a database server share, above all their commit protocol. Start at {@link
 * io.hiveojai.store.server.CommitProtocol}.
 */
package io.hiveojai.store.server;
