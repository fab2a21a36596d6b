/**
 * What the stores on a database server share. Such a server changes one row atomically, and no
 * more. So a commit first writes its {@link io.hiveojai.store.server.Intent} beside the table's
 * {@link io.hiveojai.store.server.Head}, and whoever finds it abandoned there carries it out.
 */
package io.hiveojai.store.server;
